import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // The oldest browsers that the page supports know the syntax of 2022.
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build elements with h(), so that users' text stays text.",
        })),
        { object: "AbortSignal", property: "timeout", message: "It needs Safari 16." },
      ],
    },
  },
];
