// Chromium, and a server on this machine for the pages that it opens.
import { execFileSync } from 'node:child_process';
import http from 'node:http';
import { tool } from './support.js';

/** It cannot look up a host, so it does not reach the network. */
export function launch() {
  return tool('puppeteer-core').launch({
    executablePath: execFileSync('which', ['chromium-headless-shell']).toString().trim(),
    headless: 'shell',
    pipe: true,
    timeout: 60000,
    args: [
      '--no-sandbox',
      '--disable-gpu',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}

/** Serves texts by name, with no charset. Gives the server, which the caller closes, and its address. */
export async function serve(files) {
  const server = http.createServer(({ url }, response) => {
    const file = files[url.slice(1)];
    response.writeHead(file ? 200 : 404, { 'content-type': url.endsWith('.js') ? 'text/javascript' : 'text/html' });
    response.end(file);
  });
  await new Promise((resume) => server.listen(0, '127.0.0.1', resume));
  return { server, address: `http://127.0.0.1:${server.address().port}/` };
}
