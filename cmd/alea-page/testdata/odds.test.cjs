// Typing programs, and what comes of them.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const { test } = require('node:test');
const { FILE, PHONE, check, copied, holds, linkTo, open, run, shows } = require('./harness.cjs');

test('the page is under 6.5 MB', () => {
  const { size } = fs.statSync(FILE);
  assert(size < 6_500_000, `it has ${size} bytes`);
});

check('it opens on an example, and follows the typing in either language', async (page) => {
  await open(page);
  await shows(page, '#results table', '172/1296');
  await page.locator('#results img').first().evaluate((/** @type {HTMLImageElement} */ chart) => chart.decode());
  await page.fill('#program', '2d6 >= 7');
  await shows(page, '#results', '7/12');
  await page.fill('#program', '8d6 > 5');
  await shows(page, '#results', 'Note:');
  await page.fill('#program', 'output [highest 1 of 2d20] named "best of two"');
  await shows(page, '#results', '39/400');
});

check('it works from a static host, which it asks only for itself', async (page) => {
  /** @type {(string | undefined)[]} */
  const asked = [];
  const server = http.createServer((request, response) => {
    asked.push(request.url);
    response.setHeader('Content-Type', 'text/html');
    fs.createReadStream(FILE).pipe(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const host = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
  try {
    await open(page, `${host}/alea.html#p=3d6`);
    await shows(page, '#results', '27/216');
    assert.equal(await copied(page, 'Share'), `${host}/alea.html#n=3&p=3d6`);

    // In a tab of another profile, where the refusal that Chromium logs is not a fault.
    const other = await page.context().browser()?.newPage() ?? assert.fail('no browser');
    await open(other, `${host}/alea.html`);
    await assert.rejects(other.evaluate(() => fetch('/more')));
    await other.close();
    assert.deepEqual(asked, ['/alea.html', '/alea.html']);
  } finally {
    server.close();
    server.closeAllConnections();
  }
});

check('an error points into the editor, and earlier results stand', async (page) => {
  await open(page);
  await run(page, 'd4\n"🎲" == 2d6r1');
  await shows(page, '#problem', '2d6ro1');
  await shows(page, '#results', '1/4');
  assert.equal(await page.innerText('#mirror mark'), 'r1');
  await page.getByRole('button', { name: 'Line 2, column 11' }).click();
  await page.keyboard.type('ro1');
  await holds(page, 'd4\n"🎲" == 2d6ro1');
  await run(page, '2d6ro1');
  await page.locator('#problem').waitFor({ state: 'hidden' });
  assert.equal(await page.locator('#mirror mark').count(), 0);
});

check('completion and help', async (page) => {
  await open(page);
  await run(page, 'quarrel = d8\nquarrel\n');
  await shows(page, '#results', '1/8');
  await page.focus('#program');
  await page.keyboard.type('quan');
  await shows(page, '#completions', 'quantile');
  await page.keyboard.press('Tab');
  await holds(page, 'quarrel = d8\nquarrel\nquantile');
  await shows(page, '#tip', 'quantile(');
  await page.keyboard.press('F1');
  await shows(page, '#help-text', 'alea> quantile(');
  await page.getByRole('button', { name: 'All topics' }).click();
  await page.getByRole('button', { name: 'reroll', exact: true }).click();
  await shows(page, '#help-text', '2d6ro<=2');
  await page.fill('#help-search', 'explod');
  await shows(page, '#help-text', 'did you mean explode?');
  await page.getByRole('button', { name: 'Close' }).click();

  await page.focus('#program');
  await page.keyboard.press('Tab');
  assert.notEqual(await page.evaluate(() => document.activeElement?.id), 'program', 'the editor traps the keyboard');
});

check('a phone has keys for symbols, and completes by a tap', async (page) => {
  await open(page);
  await page.fill('#program', '3');
  await page.locator('#keys').getByText('d', { exact: true }).tap();
  await page.keyboard.type('6 advan');
  await page.getByRole('option', { name: 'advantage' }).tap();
  await holds(page, '3d6 advantage');
}, PHONE);

check('every example runs', async (page) => {
  await open(page);
  await page.getByRole('button', { name: 'Examples' }).click();
  await page.getByRole('link', { name: 'At least one six in four throws?' }).click();
  await shows(page, '#results', '671/1296');
  const links = new Set(await page.locator('a[href^="#"]').evaluateAll((all) => all.map((link) => link.getAttribute('href') ?? '')));
  assert(links.size > 25, `there are ${links.size} examples`);
  for (const link of links) {
    await page.evaluate((hash) => { location.hash = hash; }, link);
    await holds(page, decodeURIComponent(link.split('p=')[1]));
    await page.locator('#results[aria-busy=false]').waitFor();
    assert.equal(await page.textContent('#problem'), '', link);
    assert(await page.locator('#results:not(.stale) .output').count() > 0, link);
  }
});

check('the switch redraws, and follows a program that sets the curve', async (page) => {
  await open(page, linkTo('roll 10d100\n2d6 vs d12'));
  const rolled = await page.locator('.output').first().innerText();
  assert.doesNotMatch(await page.innerText('#results'), /97\.22%/);
  await page.getByLabel('At least').check();
  await shows(page, '#results', '97.22%');
  assert.equal(await page.locator('.output').first().innerText(), rolled);
  await run(page, ':set curve at-most\nd4');
  await page.locator('[value=at-most]:checked').waitFor();
});

check('results are copied and downloaded', async (page) => {
  await open(page, linkTo('2d6'));
  assert.match(await copied(page, 'Copy'), /^2d6\n.* 6\/36 /s);
  const program = 'input k = 1\nd4\n:vars\nmean(n d6) + k for n in 1..3\nd100';
  await run(page, program);
  await shows(page, '#results', 'd100');
  assert.match(await copied(page, 'Copy'), /^ *99 /m);
  for (const kind of ['text', 'Excel', 'CSV', 'SVG', 'PNG']) {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByLabel(`Download ${kind}`).click()]);
    const written = `${await download.path()}-${download.suggestedFilename()}`;
    execFileSync(process.env.ALEA ?? '', ['-o', written, program], { stdio: 'ignore' });
    assert(fs.readFileSync(await download.path()).equals(fs.readFileSync(written)), `${kind} is not what the command writes`);
  }
  await run(page, '1 + 1');
  await shows(page, '#results', '1 + 1');
  await page.getByLabel('Download SVG').click();
  await shows(page, '#toast', 'there is no chart');
});

check('without navigator.clipboard, text is copied the old way, or else by hand', async (page) => {
  await page.addInitScript(() => Object.defineProperty(navigator, 'clipboard', { value: undefined }));
  await open(page, linkTo('d8'));
  await page.getByRole('button', { name: 'Share' }).click();
  await shows(page, '#toast', 'Link copied');
  await page.evaluate(() => { document.execCommand = () => false; });
  await page.getByRole('button', { name: 'Share' }).click();
  await page.locator('#copy-dialog').waitFor();
  assert.equal(await page.inputValue('#copy-text'), linkTo('d8').replace('#', '#n=2&'));
});

check('the editor completes parameters and whole words, and keeps to its lines', async (page) => {
  await open(page);
  await page.fill('#program', 'def f(highest_die, lo) =\n  1 +');
  await page.keyboard.type(' highest_d');
  await shows(page, '#completions', 'highest_die');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.keyboard.type('- low');
  await shows(page, '#completions', 'lowest');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
  await holds(page, 'def f(highest_die, lo) =\n  1 + highest_die\n  \n  - low');

  await page.fill('#program', 'men(');
  for (const key of ['ArrowLeft', 'ArrowLeft', 'Control+Space']) await page.keyboard.press(key);
  await shows(page, '#completions', 'mean');
  await page.keyboard.press('Tab');
  await holds(page, 'mean(');
});

check('a new table is shown with an example, spoils no program, and outlasts a reload', async (page) => {
  await open(page);
  await page.fill('#program', 'output 3d6');
  await page.setInputFiles('#file-picker', { name: 'arms.csv', mimeType: 'text/csv', buffer: Buffer.from('Weapon,damage\nmaul,2d6 + 30 blunt\nnet,d2') });
  await shows(page, '#results', '2d6 + 30 blunt');
  await page.reload();
  await shows(page, '#results', '37.00');
  assert((await page.locator('#results table').first().boundingBox() ?? assert.fail()).y < 500);
  await page.getByRole('button', { name: 'Back to it' }).click();
  await holds(page, 'output 3d6');
});

check('a dropped CSV is read, and a picked script is opened', async (page) => {
  await open(page, linkTo('mean(read("arms.csv")[1].damage)'));
  await shows(page, '#problem', 'arms.csv');
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['name;damage\r\naxe;d12\r\nmaul;2d6 + 30\r\n'], 'arms.csv'));
    return transfer;
  });
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await shows(page, '#results', '= 37');
  await page.getByLabel('Remove arms.csv').click();
  await shows(page, '#problem', 'arms.csv');

  await page.setInputFiles('#file-picker', { name: 'rules.dice', mimeType: 'text/plain', buffer: Buffer.from('\ufeffd6 as "épée"', 'utf16le') });
  await holds(page, 'd6 as "épée"');
});
