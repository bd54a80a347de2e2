import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const HASH_REASON = "web/strip-comments.pl could take this for a comment, and leave it unhashed.";

export default [
  { ignores: ["built"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ["src/**/*.{ts,tsx}", "pack.js", "order-functions.js"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: String.raw`TemplateElement[value.raw=/\n/], Literal[raw=/\n/]`,
          message: `Keep a string on one line. ${HASH_REASON}`,
        },
        {
          selector: String.raw`JSXText[raw=/\n\s*\x2f[\x2f*]/]`,
          message: `Put this text in a string. ${HASH_REASON}`,
        },
      ],
    },
  },
];
