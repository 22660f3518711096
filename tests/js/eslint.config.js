// ESLint's recommended rules for the tests, and typescript-eslint's strict ones for the sources.
import { tool } from './support.js';

const globals = tool('globals');

export default [
  tool('@eslint/js').configs.recommended,
  { rules: { curly: 'error', eqeqeq: 'error', 'prefer-const': 'error', 'max-len': ['error', 120] } },
  // Tests hold functions that they send to the page.
  { files: ['*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser, gc: 'readonly' } } },
  { files: ['tactics/*.js'], languageOptions: { globals: globals.browser } },
  ...tool('typescript-eslint').configs.strictTypeChecked.map((config) => ({ ...config, files: ['src/*.ts'] })),
  {
    files: ['src/*.ts'],
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/prefer-literal-enum-member': 'off',
    },
  },
  { ignores: ['src/api.ts', 'src/code.ts', 'src/words.ts'] },
];
