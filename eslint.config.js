import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "out/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  // TypeScript checks the names there.
  { files: ["web/**"], rules: { "no-undef": "off" } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
