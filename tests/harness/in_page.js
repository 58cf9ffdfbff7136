// node in_page.js PAGE [--size=WxH] [--dark] [--picture=FILE.png] [--interrupt=PID] SCRIPT...
// Opens the file or address in headless Chromium, or in Firefox if ICEBREAKER_BROWSER says so, and
// runs each SCRIPT there as an async function's body, with a reload between two. It prints the last
// one's result. The scripts have page_helpers.js, and the page's clock moves only when they move
// it.
'use strict';

const {execFileSync} = require('child_process');
const fs = require('fs');
const {chromium, firefox} = require('playwright-core');
const {pathToFileURL} = require('url');
const {parseArgs} = require('util');

const {values: options, positionals: [address, ...scripts]} = parseArgs({
  options: {
    size: {type: 'string', default: '1280x800'},
    dark: {type: 'boolean'},
    picture: {type: 'string'},
    interrupt: {type: 'string'}
  },
  allowPositionals: true,
});
const helpers = fs.readFileSync(`${__dirname}/page_helpers.js`, 'utf8');

function fail(reason) {
  console.error(reason);
  process.exit(1);
}

const [width, height] = options.size.split('x').map(Number);
const isPhone = Math.min(width, height) < 600;
const inFirefox = process.env.ICEBREAKER_BROWSER === 'firefox';

function launch() {
  const found = (program) => execFileSync('which', [program], {encoding: 'utf8'}).trim();
  // That channel drives an ordinary Firefox, over WebDriver BiDi.
  if (inFirefox) {
    return firefox.launch({
      channel: 'moz-firefox',
      executablePath: found('firefox-esr'),
      firefoxUserPrefs: {
        'ui.systemUsesDarkTheme': Number(Boolean(options.dark)),
        ...(isPhone && {'ui.primaryPointerCapabilities': 1, 'ui.allPointerCapabilities': 1}),
        'network.proxy.type': 0,
        'network.dns.disabled': true
      },
    });
  }
  return chromium.launch({
    executablePath: found('chromium'),
    args: [
      '--disable-gpu', '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'
    ],
  });
}

async function main() {
  setTimeout(() => fail('The page did not answer.'), 400000).unref();
  const browser = await launch();
  const page = await browser.newPage({
    viewport: {width, height},
    ...(isPhone && {hasTouch: true, isMobile: !inFirefox}),
    colorScheme: options.dark ? 'dark' : 'light'
  });
  page.on('pageerror', fail);
  page.setDefaultTimeout(0);
  await page.addInitScript('window.realPaint = requestAnimationFrame.bind(window)');
  await page.clock.install({time: 0});
  await page.clock.pauseAt('2000-01-01');
  await page.exposeFunction('passTime', (milliseconds) => page.clock.runFor(milliseconds));
  await page.exposeFunction('asUser', (device, deed, ...rest) => page[device][deed](...rest));
  await page.exposeFunction('pressCtrlC', () => process.kill(Number(options.interrupt), 'SIGINT'));
  let result;
  for (const [i, script] of scripts.entries()) {
    await (
        i > 0 ? page.reload() :
                page.goto(/^(http|file):/.test(address) ? address : pathToFileURL(address).href));
    result = await page.evaluate(
        `(async () => {${helpers}\nawait settled();\n${script}})().then(JSON.stringify)`);
  }
  console.log(result);
  if (options.picture) await page.screenshot({path: options.picture});
  await browser.close();
}

main().catch(fail);
