// Controls, values in links, and calculators.
'use strict';

const assert = require('node:assert/strict');
const { pathToFileURL } = require('node:url');
const { ADDRESS, ENDLESS, PHONE, check, copied, linkTo, open, shows } = require('./harness.cjs');

const PROGRAM = `## Hits <b>
input dice = 2 in 1..9 as "Dice"
input kept = 1 in 1..dice as "Kept"
input sides = "six" in [{name: "six", n: 6}, {name: "a & b", n: 8}] as "Sides"
input doubled = false as "Doubled"
input extra = 0 as "Extra"
mean((dice d(sides.n))kh(kept) + extra) * (1 + doubled)`;

check('each kind of control changes the results, and a link and a reload hold the values', async (page) => {
  await open(page, linkTo(PROGRAM));
  await page.getByRole('slider', { name: 'Dice' }).press('End');
  await shows(page, '#results', 'Dice = 9');
  await page.getByRole('slider', { name: 'Kept' }).press('End');
  await shows(page, '#results', '= 31.5');
  await page.getByRole('slider', { name: 'Dice' }).press('Home');
  await page.getByLabel('Sides', { exact: true }).first().selectOption('a & b');
  await page.getByLabel('Doubled').check();
  await page.getByLabel('Extra').fill('d4 + 1');
  const values = 'For Dice = 1, Kept = 1, Sides = a & b, Doubled = true, Extra = d4 + 1.';
  await shows(page, '#results', values);
  await shows(page, '#results', '= 16');
  await page.waitForFunction(() => history.state?.values.extra);
  await page.reload();
  await shows(page, '#results', values);

  await page.getByRole('button', { name: 'Share' }).click();
  const link = await copied(page, /As a calculator/);
  const other = await page.context().newPage();
  await open(other, link);
  await shows(other, '#results', values);
  assert.deepEqual([await other.title(), await other.isHidden('#program')], ['Hits <b>', true]);
  await other.getByRole('button', { name: 'Reset' }).click();
  await shows(other, '#results', 'For Dice = 2, Kept = 1, Sides = six');
  await other.getByRole('button', { name: 'Show the program' }).click();
  await other.getByLabel('Raise Dice').click();
  await shows(other, '#results', 'Dice = 3');
  await other.fill('#program', PROGRAM.replace('dice = 2', 'dice = 7'));
  await shows(other, '#results', 'Dice = 7');
});

check('a typed value counts at once, and a narrowed range drops a value', async (page) => {
  await open(page, linkTo(PROGRAM));
  await page.getByLabel('Extra').fill('100');
  await page.getByRole('slider', { name: 'Dice' }).press('End');
  await shows(page, '#results', 'For Dice = 9, Kept = 1, Sides = six, Doubled = false, Extra = 100.');
  await page.fill('#program', PROGRAM.replace('1..9', '1..5'));
  await shows(page, '#results', 'For Dice = 2,');
});

check("a link's value is never code, and a control puts it right", async (page) => {
  await open(page, `${ADDRESS}#i.extra=mean(d6)&i.__proto__=1&p=${encodeURIComponent(PROGRAM)}`);
  await shows(page, '#problem', 'extra cannot be mean(d6)');
  await page.getByLabel('Extra').fill('1');
  await shows(page, '#results', 'Extra = 1');
});

check('moving a control drops slow work', async (page) => {
  await page.goto(linkTo(`input slow = true\n${ENDLESS.replace('f(40000)', 'f(40000 * slow)')}`));
  await page.getByLabel('slow').uncheck();
  await shows(page, '#results', 'For slow = false');
});

check('a one-file calculator has its table inside, and a thumb can work it', async (page) => {
  await open(page, pathToFileURL(process.env.ALEA_CALCULATOR ?? '').href);
  await shows(page, '#calculator-title', 'Damage calculator');
  await page.getByRole('combobox', { name: 'Weapon' }).selectOption('rapier');
  await page.getByLabel('Raise Level').tap();
  await page.getByText('Flanking', { exact: true }).tap();
  await shows(page, '#results', 'For Level = 6, Weapon = rapier, Armour class = 15, Flanking = true.');
  await page.getByRole('button', { name: 'Roll it' }).tap();
  await shows(page, '#history', 'attack');
}, PHONE);
