"""The steps that all browser tests share."""


def press(scope, name, role="button"):
    scope.get_by_role(role, name=name, exact=True).click()


def give(page, label, content, name="photo.jpg"):
    """Choose a file. Only a photo comes with its type, as a browser may not know a list's."""
    kind = "image/jpeg" if name.endswith(".jpg") else ""
    file = {"name": name, "mimeType": kind, "buffer": content}
    page.get_by_label(label, exact=True).set_input_files(file)
