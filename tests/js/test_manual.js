// The examples of the manual and of the READMEs. A comment after console.log is what it prints.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import test from 'node:test';
import { examplesIn, printedBy } from './support.js';

function run(code) {
  fs.writeFileSync('example.mjs', code);
  return execFileSync(process.execPath, ['example.mjs'], { encoding: 'utf8', env: {} });
}

test('the manual, but for the example that test_browser.js runs in Phaser', () => {
  const examples = examplesIn('docs/javascript.md').filter((code) => !code.includes('fromPhaser'));
  assert.ok(examples.length >= 6);
  assert.deepEqual(run(examples.join('')).trim().split('\n'), printedBy(examples.join('')));
});

test('the READMEs', () => {
  assert.match(run(examplesIn('README.md').join('')), /^\[\s+{ x: 0, y: 0 },.*{ x: 3, y: 0 }\s+]\n$/s);
  assert.equal(run(`${examplesIn('src/bindings/js/README.md').join('')}console.log(path.cost);`), '4\n');
});
