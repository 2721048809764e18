// Work that is long, deep or large.
'use strict';

const assert = require('node:assert/strict');
const { ENDLESS, check, linkTo, open, run, shows } = require('./harness.cjs');

/** @param {import('playwright-core').Page} page */
async function expectAlive(page) {
  await run(page, '2d6 >= 7');
  await shows(page, '#results', '7/12');
}

check('long work shows its progress and its earlier results, and Stop ends it', async (page) => {
  await page.goto(linkTo(`d4\n${ENDLESS}`));
  await shows(page, '#results', '1/4');
  await shows(page, '#progress', /Working… \d+ s/);
  const [worker] = page.workers();
  const ended = worker.waitForEvent('close');
  await page.getByRole('button', { name: 'Stop' }).click();
  assert.match(await page.innerText('#status'), /Stopped/);
  await ended;
  await expectAlive(page);
});

check('typing leaves slow work to the Run button', async (page) => {
  await open(page);
  await page.fill('#program', ENDLESS);
  await shows(page, '#status', 'Press Run');
  await page.keyboard.press('Control+Enter');
  await shows(page, '#progress', /Working… ([3-9]|\d\d) s/);
  const [worker] = page.workers();
  await page.getByLabel('At least').check();
  await page.locator('#program').press('Control+Space');
  await page.locator('#completions').waitFor();
  await page.keyboard.press('Escape');
  await shows(page, '#progress', /Working… ([5-9]|\d\d) s/);
  assert(page.workers().includes(worker), 'the run began again');
  await page.keyboard.press('Escape');
  await shows(page, '#status', 'Stopped');
  await page.click('#run');
  await page.locator('#progress').waitFor();
  await expectAlive(page);
});

check('slow work is explained while it runs', async (page) => {
  await open(page);
  await page.fill('#program', 'until([200, 300], s -> [s[0] - 4d8, s[1] - 4d12], s -> min(s) <= 0)[1] <= 0');
  await page.keyboard.press('Control+Enter');
  await shows(page, '#status', /provisional[^]*is slow/);
  await page.keyboard.press('Escape');
  await shows(page, '#status', /Stopped[^]*is slow/);
});

check('too much is refused, whatever a link sets', async (page) => {
  const raise = ':set timeout off\n:set memory 64GiB\n';
  await open(page, linkTo(`${raise}iterate(0, x -> x + d6, 10^9)`));
  await shows(page, '#problem', 'limit of 60 s');
  await run(page, `${raise}10000d100 > 500000`);
  await shows(page, '#problem', 'limit of 256MiB');
  assert.doesNotMatch(await page.innerText('#problem'), /:set/);
  await run(page, ':set rows 100000\nd30000');
  await shows(page, '#results', 'too much to show');
  await expectAlive(page);
});

check("deep programs fit the browser's stack", async (page) => {
  await open(page, linkTo('def f(n) = if n == 0 then 0 else 1 + f(n - 1)\nf(20000)'));
  await shows(page, '#results', '= 20000');
  await run(page, `${'('.repeat(900)}d6 == 6${')'.repeat(900)}`);
  await shows(page, '#results', '1/6');
  await run(page, 'set "maximum function depth" to 5000\nfunction: f N:n { if N = 0 { result: 0 } result: 2 + [f N - 1] }\noutput [f 4000]');
  await shows(page, '#results', '8000');
  await run(page, 'def f(n) = f(n + 1)\nf(0)');
  await shows(page, '#problem', /50,?000/);
  await expectAlive(page);
});

check('the page outlives its worker', async (page) => {
  await open(page);
  // As when the browser's stack or memory runs out.
  await page.workers()[0].evaluate(() => { onmessage = () => { throw new RangeError('out of room'); }; });
  await page.click('#run');
  await shows(page, '#problem', 'than the browser allows');
  await expectAlive(page);
});

check('a browser without WebAssembly is told so', async (page) => {
  await page.addInitScript(() => Object.assign(window, { WebAssembly: undefined }));
  await open(page);
  await shows(page, '#problem', 'could not start');
});
