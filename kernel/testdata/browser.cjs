// Drives a real JupyterLab, on loopback, with the installed alea kernel.
//
// TestInJupyterLab runs it, with Jupyter's folders set to temporary ones, as:
// node browser.cjs CHROMIUM EMPTY_FOLDER
// With SCREENSHOTS set to a folder, it also saves what it sees, light and dark. CHECKS, if set, is a pattern for those to run.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync, spawn } = require('node:child_process');
const { randomUUID } = require('node:crypto');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { chromium } = require('playwright-core');

/** @import { Locator, Page } from 'playwright-core' */

const PATIENCE = process.env.CI ? 120_000 : 20_000;
const [executablePath, root] = process.argv.slice(2);
const CELLS = ['4d6 drop lowest', '2d6 as "$5 or $6" vs d12 as "<b>bold</b>"'];
const NOTEBOOKS = path.join(__dirname, '..', '..', 'notebooks');
const WIDEST_NOTEBOOKS = fs.readdirSync(NOTEBOOKS).filter((name) => /^0?[47]\D.*ipynb$/.test(name));
const WIDE = { width: 1200, height: 2000 };
const LAYOUTS = [
  ...CELLS,
  'bands(2d6 + m, "miss", 7, "partial", 10, "hit") for m in -1..3',
  'd20 + bonus >= ac for bonus in 0..1 for ac in 10..20',
  'mean(n d6) + level * k for level in [1, 5] for k in 1..2 for n in 1..3',
];

/** @param {string} name */
function variable(name) {
  return process.env[name] ?? assert.fail(`${name} is not set`);
}

/**
 * @param {string} name
 * @param {string[]} sources
 * @param {object[]} outputs
 */
function writeNotebook(name, sources, outputs = []) {
  const cells = sources.map((source, i) => (
    { id: `cell${i}`, cell_type: 'code', source, metadata: {}, outputs, execution_count: null }));
  const metadata = { kernelspec: { name: 'alea', display_name: 'alea', language: 'alea' } };
  fs.writeFileSync(path.join(root, name), JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }));
}

/**
 * @param {string} extension
 * @param {string} plugin
 * @param {object} settings
 */
function writeSettings(extension, plugin, settings) {
  const folder = path.join(variable('JUPYTER_CONFIG_DIR'), 'lab', 'user-settings', '@jupyterlab', extension);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, `${plugin}.jupyterlab-settings`), JSON.stringify(settings));
}

function startLab() {
  // By default the completer gives up after a second, which a busy machine can take.
  writeSettings('completer-extension', 'manager', { providerTimeout: PATIENCE });
  writeSettings('notebook-extension', 'tracker', { windowingMode: 'none' });
  writeSettings('apputils-extension', 'notification', { fetchNews: 'false' });
  return spawn('python3', [
    '-m', 'jupyterlab', '--no-browser', '--ip=127.0.0.1', '--port=0', '--expose-app-in-browser',
    '--log-level=WARN', `--ServerApp.root_dir=${root}`,
    '--LabApp.news_url=None', '--LabApp.extension_manager=readonly',
    '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
    ...(process.getuid?.() === 0 ? ['--allow-root'] : []),
  ], { env: { ...process.env, JUPYTER_TOKEN: randomUUID() }, stdio: ['ignore', 'inherit', 'inherit'] });
}

/**
 * Waits for the file in which the server gives its address and token.
 * @param {import('node:child_process').ChildProcess} lab
 */
async function serverInfo(lab) {
  const file = path.join(variable('JUPYTER_RUNTIME_DIR'), `jpserver-${lab.pid}.json`);
  for (const start = Date.now(); ; await sleep(100)) {
    try {
      const info = JSON.parse(fs.readFileSync(file, 'utf8'));
      await fetch(`${info.url}api`);
      return info;
    } catch (error) {
      if (lab.exitCode !== null || Date.now() - start > PATIENCE) throw error;
    }
  }
}

/**
 * @param {Page} page
 * @param {string} id
 */
function command(page, id, args = {}) {
  // Not awaited in the page, since running a cell may be meant never to end.
  return page.evaluate(({ id, args }) => { window.jupyterapp.commands.execute(id, args); }, { id, args });
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function open(page, name) {
  await command(page, 'docmanager:open', { path: name });
  await page.waitForFunction((name) => {
    const panel = window.jupyterapp.shell.currentWidget;
    return panel?.context?.path === name && panel.context.isReady &&
      panel.sessionContext.session?.kernel?.status === 'idle';
  }, name);
  return page.locator('.jp-NotebookPanel:visible .jp-CodeCell');
}

/** @param {Page} page */
function isTrusted(page) {
  return page.evaluate(() => window.jupyterapp.shell.currentWidget?.model.cells.get(0).trusted);
}

/** @param {Locator} cells */
async function expectChartsAndTables(cells) {
  for (const [i, text] of ['172/1296', '$5 or $6'].entries()) {
    const output = cells.nth(i).locator('.jp-OutputArea');
    await output.locator('table', { hasText: text }).first().waitFor();
    const chart = output.locator('img[src^="data:image/svg+xml"]').first();
    await chart.evaluate((/** @type {HTMLImageElement} */ image) => image.decode());
    const { width, height } = await chart.boundingBox() ?? assert.fail(`the chart of cell ${i} is hidden`);
    assert(width > 200 && height > 100, `the chart of cell ${i} is ${width} by ${height}`);
  }
  const labelled = cells.nth(1).locator('.jp-OutputArea');
  assert((await labelled.innerText()).includes('<b>bold</b>'), 'a label was read as HTML');
  assert.equal(await labelled.locator('mjx-container').count(), 0, 'a label was read as mathematics');
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function screenshots(page, name) {
  if (!process.env.SCREENSHOTS) return;
  for (const theme of ['Dark', 'Light']) {
    await command(page, 'apputils:change-theme', { theme: `JupyterLab ${theme}` });
    await page.locator(`body[data-jp-theme-name="JupyterLab ${theme}"]`).waitFor({ state: 'attached' });
    await page.locator('#jupyterlab-splash').waitFor({ state: 'detached' });
    await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}-${theme.toLowerCase()}.png`) });
  }
}

/** @param {Page} page */
async function launcherShowsTheLogo(page) {
  await page.locator('.jp-LauncherCard img[src*="kernelspecs/alea/logo"]').first().evaluate((/** @type {HTMLImageElement} */ image) => image.decode());
}

/** @param {Page} page */
async function trustedOutputs(page) {
  const cells = await open(page, 'fresh.ipynb');
  await command(page, 'notebook:run-all-cells');
  await expectChartsAndTables(cells);
  assert.equal(await isTrusted(page), true);
  await screenshots(page, 'trusted');
}

/** @param {Page} page */
async function untrustedOutputs(page) {
  await expectChartsAndTables(await open(page, 'downloaded.ipynb'));
  assert.equal(await isTrusted(page), false);
  await screenshots(page, 'untrusted');
}

/**
 * A tablet with the file browser open, which leaves each output about 340 pixels.
 * @param {Page} page
 */
async function narrowWindow(page) {
  await page.setViewportSize({ width: 768, height: 4000 });
  const outputs = (await open(page, 'layouts.ipynb')).locator('.jp-RenderedHTML');
  await outputs.nth(LAYOUTS.length - 1).locator('table').waitFor();
  assert.equal(await isTrusted(page), false);
  await screenshots(page, 'narrow');
  const faults = await outputs.evaluateAll((outputs) => outputs.flatMap((output, i) => {
    const found = [];
    if (output.clientWidth > 400) found.push(`output ${i} is not narrow`);
    for (const image of output.querySelectorAll('img')) {
      // A chart that kept its shape has shrunk, and its text with it.
      const drawn = Number(/viewBox="0 0 \d+ (\d+)"/.exec(atob(image.src.split(',')[1]))?.[1]);
      if (!(image.clientHeight >= 0.9 * drawn)) found.push(`a chart of output ${i} has shrunk`);
    }
    return found;
  }));
  assert.deepEqual(faults, []);
  const bars = await outputs.first().locator('td > div').evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().width));
  const ratio = bars[10] / bars[5]; // the chances of 13 and of 8
  assert(Math.abs(ratio - 172 / 62) < 0.1, `one bar is ${ratio} times another`);
  await page.setViewportSize(WIDE);
}

/**
 * Each figure stands under its own heading. A table that scrolls says so, and keeps the names of its rows in view.
 * @param {Page} page
 */
async function narrowTables(page) {
  await page.setViewportSize({ width: 768, height: 4000 });
  let scrolling = 0;
  for (const name of WIDEST_NOTEBOOKS) {
    const tables = (await open(page, name)).locator('.alea table');
    await tables.first().waitFor();
    await screenshots(page, name);
    const faults = await tables.evaluateAll((/** @type {HTMLTableElement[]} */ all) => all.filter((table) => table.checkVisibility()).map((table) => {
      const leftOf = (/** @type {Element} */ element) => Math.round(element.getBoundingClientRect().left);
      const topOf = (/** @type {Element} */ element) => Math.round(element.getBoundingClientRect().top);
      const [heads, ...rows] = table.rows;
      if (rows.some((row) => [...row.cells].some((cell, i) => leftOf(cell) !== leftOf(heads.cells[i]) || topOf(cell) !== topOf(row.cells[0])))) return 'mixed';
      const frame = /** @type {HTMLElement} */ (table.closest('[style*=overflow]'));
      const edge = frame.getBoundingClientRect().right + 1;
      if (table.getBoundingClientRect().right <= edge) return 'fits';
      const sign = table.previousElementSibling?.firstElementChild?.getBoundingClientRect();
      const before = leftOf(rows[0].cells[0]);
      frame.scrollLeft = frame.scrollWidth;
      return sign?.width && sign.right <= edge && leftOf(rows[0].cells[0]) === before ? 'scrolls' : `loses its way: ${heads.innerText}`;
    }));
    assert.deepEqual(faults.filter((fault) => fault !== 'fits' && fault !== 'scrolls'), [], name);
    scrolling += faults.filter((fault) => fault === 'scrolls').length;
  }
  assert(scrolling > 5, `only ${scrolling} tables scroll`);
  await page.setViewportSize(WIDE);
}

/**
 * nbconvert's page is white, whatever the system prefers.
 * @param {Page} page
 */
async function exportedPage(page) {
  const other = await page.context().browser()?.newPage({ colorScheme: 'dark', javaScriptEnabled: false, offline: true }) ?? assert.fail('no browser');
  await other.setContent(fs.readFileSync(path.join(root, 'downloaded.html'), 'utf8').replace(/<script[^]*?<\/script>/g, ''));
  const picture = await other.locator('.alea img').first().screenshot();
  await other.close();
  const corner = await page.evaluate(async (bytes) => {
    const canvas = new OffscreenCanvas(4, 4).getContext('2d');
    canvas?.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    return canvas?.getImageData(3, 3, 1, 1).data[0];
  }, [...picture]);
  assert.equal(corner, 255);
}

/** @param {Page} page */
async function editingAids(page) {
  const cells = await open(page, 'editing.ipynb');
  await cells.nth(0).locator('.cm-line span', { hasText: /^2d6!$/ }).waitFor(); // only our extension takes that for one token
  await cells.nth(1).locator('.cm-content').click();
  await page.keyboard.type('quanti');
  await cells.nth(1).locator('.jp-mod-completer-enabled').waitFor();
  await page.keyboard.press('Tab');
  await page.locator('.jp-Completer-item', { hasText: 'quantile' }).click();
  await cells.nth(1).locator('.cm-content', { hasText: 'quantile' }).waitFor();
  await page.keyboard.press('Shift+Tab');
  await page.locator('.jp-Tooltip', { hasText: 'quantile(' }).waitFor();
  await screenshots(page, 'help');
  await page.keyboard.press('Escape');
}

/** @param {Page} page */
async function progressAndInterrupt(page) {
  const cell = (await open(page, 'endless.ipynb')).first();
  await command(page, 'notebook:run-all-cells');
  await cell.getByText('working…').waitFor();
  await screenshots(page, 'progress');
  await command(page, 'notebook:interrupt-kernel');
  await cell.getByText('error: interrupted').waitFor();
  await cell.getByText('working…').waitFor({ state: 'detached' });
}

/** @param {Page} page */
async function progressAndRestart(page) {
  const line = (await open(page, 'endless.ipynb')).first().getByText('working…');
  await command(page, 'notebook:run-all-cells');
  // Its updates keep it in view for longer than one would last.
  await line.filter({ hasText: /working… ([5-9]|\d\d+) s/ }).waitFor();
  await page.evaluate(() => window.jupyterapp.shell.currentWidget?.sessionContext.restartKernel());
  await line.waitFor({ state: 'hidden' });
}

/** @param {Page} page */
async function widgets(page) {
  let cells = await open(page, 'inputs.ipynb');
  const results = () => cells.first().locator('.jp-OutputArea').first();
  const handle = () => cells.first().locator('.noUi-handle');
  /** @param {string} text */
  const shows = (text) => results().getByText(text).first().waitFor();
  await command(page, 'notebook:run-all-cells');
  await shows('For Level = 5, weapon = axe.');
  await screenshots(page, 'widgets');

  // A drag redraws as it goes, through an error at level 8, and ends on the last value.
  const from = await handle().boundingBox() ?? assert.fail('the slider is hidden');
  const track = await cells.first().locator('.noUi-base').boundingBox() ?? assert.fail('the slider is hidden');
  const dragTo = (/** @type {number} */ level) => page.mouse.move(track.x + track.width * (level - 1) / 9, from.y + from.height / 2, { steps: 10 });
  await page.mouse.move(from.x + from.width / 2, from.y + from.height / 2);
  await page.mouse.down();
  await dragTo(8);
  await shows('divide by zero');
  await dragTo(9);
  await page.mouse.up();
  await shows('For Level = 9, weapon = axe.');
  await cells.first().locator('select').selectOption('maul');
  await shows('For Level = 9, weapon = maul.');
  await cells.nth(1).locator('.cm-content').click();
  await command(page, 'notebook:run-cell');
  await cells.nth(1).getByText('900').waitFor();

  // Level 10 never ends. A move drops that work, and so does an interrupt.
  await handle().press('ArrowRight');
  await shows('working…');
  await handle().press('ArrowLeft');
  await shows('For Level = 9, weapon = maul.');
  await handle().press('ArrowRight');
  await shows('working…');
  await command(page, 'notebook:interrupt-kernel');
  await shows('error: interrupted');

  await page.evaluate(() => window.jupyterapp.commands.execute('docmanager:save', {}));
  await page.reload();
  await page.waitForFunction(() => window.jupyterapp?.shell.currentWidget);
  cells = await open(page, 'inputs.ipynb');
  await handle().press('ArrowLeft');
  await shows('For Level = 9, weapon = maul.');

  await page.evaluate(() => window.jupyterapp.shell.currentWidget?.sessionContext.restartKernel());
  await shows('For Level = 5, weapon = axe.');
  await handle().waitFor({ state: 'detached' });
}

/**
 * A notebook that was saved with widgets, whose kernel is gone.
 * @param {Page} page
 */
async function storedWidgets(page) {
  const cell = (await open(page, 'stored.ipynb')).first();
  await cell.getByText('the stored result').waitFor();
  assert.equal(await isTrusted(page), true);
  assert.doesNotMatch(await cell.innerText(), /Error displaying|Loading widget/);
}

async function main() {
  writeNotebook('inputs.ipynb', [`${variable('ENDLESS_CELL').replace(/\n(.*)$/, '\ndef endless() = $1')}
input level = 5 in 1..10 as "Level"
input weapon = "axe" in [{name: "axe", damage: d12}, {name: "maul", damage: 2d6}]
input flanking = false as "Flanking"
input extra = d4 as "Extra damage"
if level == 10 then endless() else weapon.damage + 8 // (8 - level)`, '100 * level']);
  writeNotebook('stored.ipynb', ['input n = 1\nn'], [{
    output_type: 'display_data', metadata: {},
    data: { 'text/html': 'the stored result', 'application/vnd.jupyter.widget-view+json': { model_id: 'gone', version_major: 2, version_minor: 0 } },
  }]);
  execFileSync('jupyter-trust', ['stored.ipynb'], { cwd: root });
  writeNotebook('fresh.ipynb', CELLS);
  writeNotebook('editing.ipynb', ['def hit(ac) = if d20 + 5 >= ac then 2d6! else 0  # "a sword"', '']);
  writeNotebook('endless.ipynb', [variable('ENDLESS_CELL')]);
  // nbconvert does not sign what it writes, so this is like a notebook from someone else.
  execFileSync('python3', ['-m', 'nbconvert', '--execute', '--to=notebook', '--output=downloaded', 'fresh.ipynb'], { cwd: root });
  execFileSync('python3', ['-m', 'nbconvert', '--to=html', 'downloaded.ipynb'], { cwd: root });
  for (const name of WIDEST_NOTEBOOKS) fs.copyFileSync(path.join(NOTEBOOKS, name), path.join(root, name));
  writeNotebook('layouts.ipynb', LAYOUTS);
  execFileSync('python3', ['-m', 'nbconvert', '--execute', '--inplace', 'layouts.ipynb'], { cwd: root });

  const lab = startLab();
  const exited = once(lab, 'exit');
  let browser;
  try {
    const { url, token } = await serverInfo(lab);
    browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'], timeout: PATIENCE });
    const page = await browser.newPage({ viewport: WIDE });
    page.setDefaultTimeout(PATIENCE);
    await page.goto(`${url}lab?token=${token}`);
    const checks = [
      launcherShowsTheLogo, trustedOutputs, untrustedOutputs, narrowWindow, narrowTables, exportedPage, editingAids,
      progressAndInterrupt, progressAndRestart, widgets, storedWidgets,
    ];
    for (const check of checks.filter(({ name }) => name.match(process.env.CHECKS ?? ''))) {
      await check(page).catch(async (error) => {
        await screenshots(page, 'failure');
        throw error;
      });
      console.log('ok', check.name);
    }
  } finally {
    await browser?.close();
    lab.kill();
    await exited;
  }
}

main().catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
