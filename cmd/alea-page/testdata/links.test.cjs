// Links and drafts, which are stored data.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const zlib = require('node:zlib');
const { ADDRESS, check, copied, holds, linkTo, open, run, shows } = require('./harness.cjs');

/** @type {{links: {fragment: string, program: string, curve?: string}[], storage: Record<string, string>}} Never change it. */
const RELEASED = JSON.parse(fs.readFileSync(`${__dirname}/release-2.json`, 'utf8'));

check('every released form of link opens', async (page) => {
  for (const { fragment, program, curve = 'exactly' } of RELEASED.links) {
    await page.goto(ADDRESS + fragment);
    await holds(page, program);
    assert.equal(await page.inputValue('[name=curve]:checked'), curve, fragment);
    assert(await page.isHidden('#banner'), fragment);
  }
});

check('Share copies a link that opens the same program', async (page) => {
  await open(page);
  await page.fill('#program', '(3d6!) * 2 as "é"');
  assert.equal(await copied(page, 'Share'), `${ADDRESS}#n=17&p=%283d6%21%29%20%2A%202%20as%20%22%C3%A9%22`);

  const long = `${'# a long remark about an épée\n'.repeat(200)}d6 >= 3`;
  await page.fill('#program', long);
  await page.getByLabel('At most').check();
  const link = await copied(page, 'Share');
  const [, packed] = /#n=\d+&curve=at-most&z1=([\w%-]{1,300})$/.exec(link) ?? assert.fail(link);
  assert.equal(zlib.inflateSync(Buffer.from(decodeURIComponent(packed), 'base64url')).toString(), long);
  await page.fill('#program', '');
  await page.goto(link);
  await holds(page, long);
  await shows(page, '#results', '2/3');
});

check('a link that is cut anywhere says so', async (page) => {
  await open(page);
  for (const program of ['input é = 3\n2d6 + é >= 10', `${'# a remark\n'.repeat(150)}d6 >= 3`]) {
    await page.fill('#program', program);
    await shows(page, '#results', program.slice(-4));
    if (program.startsWith('input')) await page.getByRole('button', { name: 'Share' }).click();
    const { hash } = new URL(await copied(page, program.startsWith('input') ? /As a calculator/ : 'Share'));
    assert.match(hash, /[a-z0-9]$/i);
    for (let end = 2; end < hash.length; end++) {
      await page.evaluate((cut) => {
        document.getElementById('banner')?.replaceChildren();
        location.hash = cut;
      }, hash.slice(0, end));
      await shows(page, '#banner', 'This link was cut short');
    }
  }
});

check('a rule outlasts any number of changed examples, and Forget can be undone', async (page) => {
  await open(page);
  await page.fill('#program', 'rule = 5d8');
  for (let n = 1; n <= 14; n++) {
    await page.goto(linkTo(`d20 + ${n} advantage`));
    await holds(page, `d20 + ${n} advantage`);
    await page.fill('#program', `d20 + ${n}0 advantage`);
  }
  await page.getByRole('button', { name: 'Back to it' }).click();
  await holds(page, 'rule = 5d8');
  await page.getByRole('button', { name: 'Examples' }).click();
  for (const [name, drafts] of /** @type {const} */ ([['Forget', 1], ['Undo', 15]])) {
    await page.getByRole('button', { name }).click();
    assert.equal(await page.locator('#draft-list a').count(), drafts);
  }
});

check('a damaged link gets a message, and the draft stays', async (page) => {
  await open(page);
  await page.fill('#program', '7d7');
  const pack = (/** @type {string | Buffer} */ text) => `#z1=${zlib.deflateSync(text).toString('base64url')}`;
  for (const [fragment, message] of [
    ['#p=2d6%2', 'damaged'], ['#z2=abc', 'newer alea'], ['#p=%FF', 'damaged'], [pack(' '.repeat(50e6)), 'too much'],
    [pack('4d6 drop lowest').slice(0, -3), 'damaged'], ['#z1=!', 'damaged'], [pack(Buffer.from([0xff])), 'damaged'], ['#3d6', 'damaged'],
  ]) {
    await page.goto(ADDRESS + fragment);
    await shows(page, '#banner', message);
    await holds(page, '7d7');
    await page.getByRole('button', { name: 'Dismiss' }).click();
  }
});

check('the draft survives a reload, a link, and changes to that link', async (page) => {
  await open(page);
  await page.fill('#program', '5d8 # mine');
  await page.reload();
  await holds(page, '5d8 # mine');

  await page.goto(linkTo('d20'));
  await page.reload();
  await holds(page, 'd20');
  await page.getByRole('button', { name: 'Back to it' }).click();
  await holds(page, '5d8 # mine');

  await page.goto(linkTo('d20'));
  await holds(page, 'd20');
  await page.fill('#program', 'd20 + 1');
  await page.waitForURL((address) => !address.hash); // the browser hears of the new address a moment later
  await page.reload();
  await holds(page, 'd20 + 1');
  await page.getByRole('button', { name: 'Examples' }).click();
  await page.getByRole('link', { name: '5d8 # mine' }).click();
  await holds(page, '5d8 # mine');
});

check('drafts stored by a release are found, and another tab does not destroy one', async (page) => {
  await page.goto(ADDRESS);
  await page.evaluate((storage) => {
    for (const [key, text] of Object.entries(storage)) localStorage.setItem(key, text);
  }, RELEASED.storage);
  await page.reload();
  await holds(page, 'd4');
  const other = await page.context().newPage();
  await other.goto(ADDRESS);
  await other.fill('#program', 'd8');
  await page.waitForFunction(() => localStorage.getItem('alea.draft') === 'd8');
  await page.fill('#program', 'd10');
  await page.getByRole('button', { name: 'Examples' }).click();
  assert.deepEqual(await page.locator('#draft-list a').allInnerTexts(), ['d10', 'd8', 'd6']);
});

check('it works where storage is turned off', async (page) => {
  await page.addInitScript(() => Object.defineProperty(window, 'localStorage', { get() { throw new Error('turned off'); } }));
  await open(page);
  await page.fill('#program', 'd3');
  await shows(page, '#toast', 'keep your draft');
  await page.getByRole('link', { name: 'Exploding' }).click();
  await page.getByRole('button', { name: 'Back to it' }).click();
  await holds(page, 'd3');
  await shows(page, '#results', '1/3');
});

check("a link's text stays text", async (page) => {
  const markup = '<b id=mine>x</b>';
  await open(page, linkTo(`d{"${markup}", "b"} as "${markup}" # ${markup}`));
  await shows(page, '#results', markup);
  await page.getByRole('button', { name: 'Roll it' }).click();
  await shows(page, '#history', markup);
  await shows(page, '#chances', markup);
  await page.getByRole('tab', { name: 'Odds' }).click();
  await run(page, `x = "${markup}"\n:vars\nassert false, "${markup}"`);
  await shows(page, '#problem', markup);
  await page.getByRole('button', { name: 'Examples' }).click();
  await shows(page, '#draft-list', markup);
  assert.equal(await page.locator('#mine').count(), 0);
});
