// The command line twice: the native build, and the browser's build running in a page.
const {spawnSync} = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const BUILD = path.dirname(process.env.PAGE);
const NATIVE = process.env.NATIVE ?? path.dirname(BUILD);

function runNative(folder, words) {
  const {status, stdout, error} = spawnSync(`${NATIVE}/footpath-cli`, words, {cwd: folder, encoding: 'utf8', maxBuffer: Infinity});
  if (error) {
    throw error;
  }
  return {status, output: stdout};
}

// Gives a function like runNative, for which the named files of the folder are all there is.
async function loadInBrowser(page, folder, names) {
  await page.addScriptTag({path: `${BUILD}/footpath-cli.js`});
  await page.evaluate((files) => {
    window.files = files.map(([name, text]) => [name, Uint8Array.from(atob(text), (c) => c.charCodeAt(0))]);
  }, names.map((name) => [name, fs.readFileSync(path.join(folder, name), 'base64')]));
  return (words) => page.evaluate((given) => new Promise((resolve, reject) => {
    let output = '';
    const options = {
      arguments: given,
      preRun: () => window.files.forEach((file) => options.FS.writeFile(...file)),
      print: (line) => output += `${line}\n`,
      printErr() {},
      onExit: (status) => resolve({status, output}),
      onAbort: reject,
    };
    window.createCli(options);
  }), words);
}

module.exports = {NATIVE, loadInBrowser, runNative};
