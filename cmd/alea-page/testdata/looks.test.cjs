// Every state of the page, narrow and wide, light and dark. With SCREENSHOTS set to a folder, it saves what it sees.
'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const axe = require('axe-core');
const { PHONE, check, linkTo, open, run, shows } = require('./harness.cjs');

/** @import { Page } from 'playwright-core' */

/**
 * Returns the faults of what is shown: anything that sticks out sideways, and what axe finds against WCAG 2.2 AA.
 * @param {Page} page
 * @param {string} name
 */
async function inspect(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
  const fits = await page.evaluate(() => document.documentElement.scrollWidth) === page.viewportSize()?.width;
  /** @type {axe.AxeResults} */
  const { violations } = await page.evaluate(`axe.run({ preload: false, runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'] })`);
  const faults = violations.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html}\n${nodes[0].failureSummary}`);
  return fits ? faults : [...faults, `${name} scrolls sideways`];
}

for (const [size, screen] of Object.entries({ narrow: PHONE, wide: { viewport: { width: 1280, height: 800 } } })) {
  for (const colorScheme of /** @type {const} */ (['light', 'dark'])) {
    check(`${size} and ${colorScheme}`, async (page) => {
      /** @type {string[]} */
      const faults = [];
      const look = async (/** @type {string} */ state) => faults.push(...await inspect(page, `${size}-${colorScheme}-${state}`));
      await open(page);
      await page.evaluate(axe.source);
      await look('first');
      await run(page, `2d6 as "${'long'.repeat(30)}" vs d12\n:help keep\n2d6r1`);
      await shows(page, '#problem', 'rerolls');
      await look('error');
      await page.getByRole('button', { name: 'Examples' }).click();
      await look('examples');
      await page.getByRole('link', { name: 'D&D 5e: damage' }).click();
      await shows(page, '#results', 'Damage in one round');
      await look('calculator');
      await page.getByRole('button', { name: 'Examples' }).click();
      await page.getByRole('link', { name: 'What does an attack deal' }).click();
      await run(page, 'input n = 2 in 1..9 as "Dice"\ninput extra = d4 as "Extra damage"\ninput sharp = true\nn d6 + extra + sharp');
      await shows(page, '#results', 'For Dice = 2');
      await look('inputs');
      await page.getByRole('button', { name: 'Help', exact: true }).click();
      await shows(page, '#help-index', 'quantile');
      await look('help');
      await page.keyboard.press('Escape');
      await page.getByRole('tab', { name: 'Odds' }).press('ArrowRight');
      await page.locator('#roll').press('Enter');
      await page.locator('tr.rolled:visible').first().waitFor();
      await look('roller');
      assert.deepEqual(faults, []);
    }, { ...screen, colorScheme, reducedMotion: 'reduce' });
  }
}

check('a wide table is shown in parts only while it does not fit', async (page) => {
  await open(page, linkTo('3d6 vs 4d6 drop lowest vs 2d6 + 6'));
  const parts = page.locator('.parts').first();
  assert(await parts.isHidden());
  await page.setViewportSize(PHONE.viewport);
  await parts.waitFor();
  await page.setViewportSize({ width: 900, height: 700 });
  await parts.waitFor({ state: 'hidden' });
});
