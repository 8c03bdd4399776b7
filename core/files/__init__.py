"""Users' files and magicfold's own: text, spreadsheets, layouts and safe writing."""
