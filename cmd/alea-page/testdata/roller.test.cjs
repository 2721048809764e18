// Rolling for real.
'use strict';

const assert = require('node:assert/strict');
const { ENDLESS, PHONE, check, copied, linkTo, open, shows } = require('./harness.cjs');

/**
 * Presses Roll, and returns what lands.
 * @param {import('playwright-core').Page} page
 */
async function roll(page) {
  await page.locator('#tray').evaluate((tray) => tray.replaceChildren());
  await page.click('#roll');
  const total = Number(await page.innerText('.total'));
  const dice = await page.locator('.die').evaluateAll((all) => all.map((die) => die.getAttribute('aria-label') ?? ''));
  return { total, dice };
}

/** @param {string[]} faces */
function sum(faces) {
  return faces.reduce((total, face) => total + Number(face), 0);
}

check('picked dice are shown with their total, its chance and the last 12 rolls', async (page) => {
  await open(page);
  await page.getByRole('tab', { name: 'Roller' }).tap();
  await page.getByLabel('d100', { exact: true }).check();
  await page.getByLabel('One die more').tap();
  await page.getByLabel('Lower the bonus').tap();
  await shows(page, '#roll', 'Roll 3d100 - 1');
  const totals = [];
  for (let i = 0; i < 13; i++) {
    const { total, dice } = await roll(page);
    assert.equal(dice.length, 3);
    assert(dice.every((face) => Number(face) >= 1 && Number(face) <= 100), String(dice));
    assert.equal(total, sum(dice) - 1);
    totals.unshift(String(total));
  }
  assert(new Set(totals).size > 1);
  assert.deepEqual(await page.locator('#history b').allInnerTexts(), totals.slice(0, 12));
  await shows(page, '#tray', `chance of ${totals[0]} or more`);

  await page.getByLabel('Sides').fill('7');
  await shows(page, '#chances', '37/343');
  const { total } = await roll(page);
  assert.equal(await page.locator('tr.rolled > :first-child').first().innerText(), String(total));
  await page.getByLabel('Dice', { exact: true }).fill('5000');
  await shows(page, '#roll', 'Roll 100d7');

  await page.getByRole('button', { name: 'Clear' }).tap();
  assert.equal(await page.locator('#history li, .die').count(), 0);
}, PHONE);

check('the expression is rolled, with its dropped dice and successes', async (page) => {
  await open(page, linkTo('bonus = 2\n4d6 drop lowest + bonus'));
  await page.getByRole('button', { name: 'Roll it' }).click();
  await shows(page, '#chances', '172/1296');
  await page.locator('.die').first().waitFor();
  const { total, dice } = await roll(page);
  const kept = dice.filter((face) => !face.includes('does not count'));
  assert.deepEqual([dice.length, kept.length, total], [4, 3, sum(kept) + 2]);

  await page.goto(linkTo('40d10 cs>=6'));
  await page.getByRole('tab', { name: 'Odds', selected: true }).waitFor();
  await page.getByRole('tab', { name: 'Roller' }).click();
  const pool = await roll(page);
  assert.equal(pool.dice.filter((face) => face.includes('success')).length, pool.total);
  assert(await page.locator('#history .success').count() > 0 || pool.dice.slice(0, 20).every((face) => !face.includes('success')));
});

check("AnyDice's outputs are rolled with their dice", async (page) => {
  for (const [program, dice] of Object.entries({ 'output d20': 1, 'output [highest 3 of 4d6]': 4 })) {
    await open(page, linkTo(program));
    await page.getByRole('button', { name: 'Roll it' }).click();
    await shows(page, '#own-preview', program.slice(-3, -1));
    assert.equal((await roll(page)).dice.length, dice);
  }
});

check('the picked dice are shared, and outlast a reload', async (page) => {
  await open(page);
  await page.getByRole('tab', { name: 'Roller' }).click();
  await page.getByLabel('d20', { exact: true }).check();
  await page.getByLabel('Raise the bonus').click();
  const link = await copied(page, 'Share');
  await page.waitForFunction(() => history.state?.dice === '2d20 + 1');
  await page.reload();
  await shows(page, '#roll', 'Roll 2d20 + 1');
  const other = await page.context().newPage();
  await other.goto(link);
  await shows(other, '#roll', 'Roll 2d20 + 1');
});

check('on a phone held sideways the dice land in view, and a row of symbols can be read', async (page) => {
  await open(page);
  await page.getByRole('link', { name: 'Genesys' }).click();
  await page.getByRole('button', { name: 'Roll it' }).click();
  await page.locator('.die').first().waitFor();
  await page.waitForFunction(() => (document.querySelector('.dice')?.getBoundingClientRect().bottom ?? Infinity) < innerHeight);
  await page.setViewportSize(PHONE.viewport);
  assert((await page.locator('#history li').boundingBox() ?? assert.fail()).height < 160);
}, { ...PHONE, viewport: { width: 640, height: 320 } });

check("faces come from the browser's secure generator, whatever seed a link sets", async (page) => {
  await open(page, linkTo(':set seed 1\n20d6'));
  await page.getByRole('button', { name: 'Roll it' }).click();
  await page.locator('.die').first().waitFor();
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      // All bits set is the highest face under any fair method.
      Object.assign(crypto, { getRandomValues: (/** @type {Uint8Array} */ bytes) => bytes.fill(255) });
    });
  }
  // Bytes drawn ahead may be used up first.
  let total = 0;
  for (let tries = 0; tries < 30 && total !== 120; tries++) ({ total } = await roll(page));
  assert.equal(total, 120);
});

check('dice can be rolled while a program works', async (page) => {
  await page.goto(linkTo(ENDLESS));
  await page.locator('#progress').waitFor();
  await page.getByRole('tab', { name: 'Roller' }).click();
  assert.equal((await roll(page)).dice.length, 2);
});
