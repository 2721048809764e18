// Opens the page in a real Chromium. TestInBrowsers sets CHROMIUM and ALEA_PAGE.
'use strict';

const assert = require('node:assert/strict');
const { after, test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { chromium } = require('playwright-core');

/** @import { BrowserContextOptions, Page } from 'playwright-core' */

const PATIENCE = process.env.CI ? 90_000 : 20_000;
const FILE = process.env.ALEA_PAGE ?? assert.fail('ALEA_PAGE is not set');
const ADDRESS = pathToFileURL(FILE).href;
/** It goes on until it is stopped, in little memory. */
const ENDLESS = 'def f(n) = if n == 0 then 1 else sum([(i * n) % 7 for i in 1..20000]) + f(n - 1)\nf(40000)';
const PHONE = { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true };

const launched = chromium.launch({ executablePath: process.env.CHROMIUM, args: ['--disable-gpu', '--disable-quic'], timeout: PATIENCE });
after(async () => (await launched).close());

/**
 * Declares a test in a browser profile of its own. It fails if the page throws, breaks its policy or asks for anything.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} steps
 * @param {BrowserContextOptions} [options]
 */
function check(name, steps, options) {
  test(name, async () => {
    const context = await (await launched).newContext({ permissions: ['clipboard-read', 'clipboard-write'], ...options });
    context.setDefaultTimeout(PATIENCE);
    /** @type {string[]} */
    const faults = [];
    context.on('weberror', (error) => faults.push(String(error.error())));
    context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on('request', (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) faults.push(`asked for ${request.url()}`);
    });
    try {
      await steps(await context.newPage());
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** @param {string} program */
function linkTo(program) {
  return `${ADDRESS}#p=${encodeURIComponent(program)}`;
}

/**
 * Waits until an element is visible and holds some text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} text
 */
async function shows(page, selector, text) {
  await page.locator(selector).filter({ hasText: text, visible: true }).first().waitFor().catch(async () => {
    const seen = await page.locator(`${selector}, #problem, #status`).allTextContents();
    assert.fail(`${selector} does not show ${text}:\n${seen.map((each) => each.slice(0, 500)).join('\n')}`);
  });
}

/**
 * Opens the page, and waits for its first results.
 * @param {Page} page
 */
async function open(page, address = ADDRESS) {
  await page.goto(address);
  await page.locator('#results[aria-busy=false]').waitFor();
}

/**
 * Types a program and presses Run, which a busy machine may need where typing alone would do.
 * @param {Page} page
 * @param {string} program
 */
async function run(page, program) {
  await page.fill('#program', program);
  await page.click('#run');
}

/**
 * Waits until the editor holds a program.
 * @param {Page} page
 * @param {string} program
 */
async function holds(page, program) {
  for (const start = Date.now(); await page.inputValue('#program') !== program && Date.now() - start < PATIENCE;) {
    await page.waitForTimeout(20);
  }
  assert.equal(await page.inputValue('#program'), program);
}

/**
 * Presses a button that copies, and returns what it copied.
 * @param {Page} page
 * @param {string | RegExp} name
 */
async function copied(page, name) {
  await page.locator('#toast').evaluate((toast) => toast.replaceChildren());
  await page.getByRole('button', { name, exact: true }).click();
  await shows(page, '#toast', 'copied');
  return page.evaluate(() => navigator.clipboard.readText());
}

module.exports = { ADDRESS, ENDLESS, FILE, PHONE, check, copied, holds, linkTo, open, run, shows };
