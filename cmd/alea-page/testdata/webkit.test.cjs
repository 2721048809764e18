// The page in WebKit, the engine of Safari, through WebKitGTK's WebDriver under Xvfb.
'use strict';

const assert = require('node:assert/strict');
const { spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');

const PATIENCE = process.env.CI ? 90_000 : 20_000;
const isMissing = spawnSync('sh', ['-c', 'command -v WebKitWebDriver && command -v Xvfb']).status !== 0;

/** @param {http.RequestListener} [serve] */
async function listen(serve) {
  const server = http.createServer(serve).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, port: /** @type {import('node:net').AddressInfo} */ (server.address()).port };
}

/**
 * @template T
 * @param {() => Promise<T>} attempt
 */
async function eventually(attempt) {
  for (const start = Date.now(); ; await sleep(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() - start > PATIENCE) throw error;
    }
  }
}

/**
 * @param {(route: string, body?: object) => Promise<any>} send
 * @param {string} address
 */
async function useThePage(send, address) {
  const find = async (/** @type {string} */ value) => `element/${Object.values(await send('element', { using: 'css selector', value }))[0]}`;
  const click = (/** @type {string} */ selector) => eventually(async () => send(`${await find(selector)}/click`, {}));
  const type = (/** @type {string} */ selector, /** @type {string} */ text) => eventually(async () => send(`${await find(selector)}/value`, { text }));
  const script = (/** @type {string} */ text) => send('execute/sync', { script: text, args: [] });
  const shows = (/** @type {string} */ id, /** @type {RegExp} */ text) => eventually(async () => assert.match(await script(`return document.getElementById('${id}').innerText`), text));
  const visit = (/** @type {string} */ fragment) => send('url', { url: address + fragment });

  await visit('');
  await shows('results', /172\/1296/);
  assert(await script("return document.querySelector('#results img').naturalWidth") > 0);
  await type('#program', ' >= 18');
  await click('#run');
  await shows('results', /7\/432/);
  await send('refresh', {});
  await shows('results', /7\/432/);

  await visit(`#view=calculator&i.n=3&p=${encodeURIComponent('input n = 2 in 1..4\nn d6')}`);
  await shows('results', /For n = 3/);
  await click('[aria-label="Raise n"]');
  await shows('results', /For n = 4/);
  if (process.env.SCREENSHOTS) fs.writeFileSync(path.join(process.env.SCREENSHOTS, 'webkit.png'), await send('screenshot'), 'base64');
  await click('.calculator-actions .roll-program');
  await shows('history', /^n d6\s+([1-6]\s+){4}\d+\s*$/);

  await visit('#z1=eJxLSU1TyMgs0UhM1lSwVUgxMlDQVjBVsLNVSEzmAokbmmoqJBYrKB1eWXB4ZarCh_l9m5S4AJrAERA');
  await shows('results', /épée[^]*11\/20/);
  await visit('#n=9&p=2d6');
  await shows('banner', /cut short/);
  await visit(`#p=${encodeURIComponent('def f(n) = if n == 0 then 0 else 1 + f(n - 1)\nf(20000)\nsimulate(d6 > 3, 5000)')}`);
  await shows('results', /= 20000[^]*±/);

  await script(`const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['name,damage\\nmaul,2d6 + 30'], 'arms.csv'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));`);
  await shows('results', /maul[^]*37/);
  await send('refresh', {});
  await shows('results', /maul[^]*37/);
}

test('the page works in WebKit', { skip: isMissing && !process.env.CI && 'needs webkit2gtk-driver and xvfb' }, async () => {
  const host = await listen((_, response) => fs.createReadStream(process.env.ALEA_PAGE ?? '').pipe(response.setHeader('Content-Type', 'text/html')));
  const screen = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x900x24'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const [display] = await once(screen.stdout, 'data');
  const { server: spare, port } = await listen();
  await once(spare.close(), 'close');
  const driver = spawn('WebKitWebDriver', [`--port=${port}`], { env: { ...process.env, DISPLAY: `:${String(display).trim()}` }, stdio: 'ignore' });
  /** @type {(route: string, body?: object, method?: string) => Promise<any>} */
  const send = async (route, body, method = body ? 'POST' : 'GET') => {
    const response = await fetch(`http://127.0.0.1:${port}/${route}`, { method, body: body && JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE) });
    const { value } = await response.json();
    return response.ok ? value : assert.fail(`${route}: ${JSON.stringify(value)}`);
  };
  try {
    await eventually(() => send('status'));
    const { sessionId } = await send('session', { capabilities: {} });
    await useThePage((route, body) => send(`session/${sessionId}/${route}`, body), `http://127.0.0.1:${host.port}/`)
      .finally(() => send(`session/${sessionId}`, undefined, 'DELETE'));
  } finally {
    driver.kill();
    screen.kill();
    host.server.close();
    host.server.closeAllConnections();
  }
});
