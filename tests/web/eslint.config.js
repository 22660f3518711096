// ESLint's recommended rules, for the page's scripts and for these tests. Run it from the root.
const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  js.configs.recommended,
  {rules: {'curly': 'error', 'eqeqeq': 'error', 'no-var': 'error', 'prefer-const': 'error'}},
  {
    // The scripts become one, and share their top-level names. tsc finds a name that none has.
    files: ['src/**/*.js'],
    languageOptions: {sourceType: 'script'},
    rules: {'no-undef': 'off', 'no-unused-vars': ['error', {vars: 'local'}]},
  },
  {
    // Tests hold functions that they send to the page.
    files: ['tests/**/*.js'],
    languageOptions: {sourceType: 'commonjs', globals: {...globals.node, ...globals.browser}},
  },
];
