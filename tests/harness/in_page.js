// node in_page.js PAGE [--size=WxH] [--dark] [--picture=FILE.png] SCRIPT...
// Opens the file or address in headless Chromium, and runs each SCRIPT there as an async function's
// body, with a reload between two. It prints the last one's result. The scripts have
// page_helpers.js.
'use strict';

const {spawn} = require('child_process');
const fs = require('fs');
const os = require('os');
const {pathToFileURL} = require('url');
const {parseArgs} = require('util');

const {values: options, positionals: [page, ...scripts]} = parseArgs({
  options: {
    size: {type: 'string', default: '1280x800'},
    dark: {type: 'boolean'},
    picture: {type: 'string'}
  },
  allowPositionals: true,
});
const helpers = fs.readFileSync(`${__dirname}/page_helpers.js`, 'utf8');
const profile = fs.mkdtempSync(`${os.tmpdir()}/chromium-`);
const flags = [
  '--headless',
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--remote-debugging-pipe',
  '--no-proxy-server',
  `--user-data-dir=${profile}`,
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];
const browser = spawn('chromium', flags, {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});

// The DevTools protocol: JSON messages, each ended by a zero byte.
const waiting = new Map();
let unread = '';
browser.stdio[4].setEncoding('utf8').on('data', (chunk) => {
  const messages = (unread + chunk).split('\0');
  unread = messages.pop();
  for (const message of messages.map((text) => JSON.parse(text))) {
    if (message.method === 'Runtime.exceptionThrown' || message.error ||
        message.result?.exceptionDetails)
      fail(JSON.stringify(message));
    if (message.method === 'Runtime.bindingCalled') actAsUser(message);
    waiting.get(message.id ?? message.method)?.(message.result);
  }
});

let lastId = 0;
const arrival = (key) => new Promise((resolve) => waiting.set(key, resolve));

function send(method, params, sessionId) {
  browser.stdio[3].write(JSON.stringify({id: ++lastId, method, params, sessionId}) + '\0');
  return arrival(lastId);
}

function fail(reason) {
  console.error(reason);
  browser.kill();
  process.exit(1);
}

/** Real input, which a page's own script cannot make. */
async function actAsUser({sessionId, params: {payload}}) {
  const {method, params, ticket} = JSON.parse(payload);
  await send(method, params, sessionId);
  send('Runtime.evaluate', {expression: `dispatchEvent(new Event('${ticket}'))`}, sessionId);
}

async function main() {
  setTimeout(() => fail('The page did not answer.'), 600000).unref();
  const {targetId} = await send('Target.createTarget', {url: 'about:blank'});
  const {sessionId} = await send('Target.attachToTarget', {targetId, flatten: true});
  const ask = (method, params = {}) => send(method, params, sessionId);
  const [width, height] = options.size.split('x').map(Number);
  await Promise.all([
    ask('Page.enable'),
    ask('Runtime.enable'),
    ask('Runtime.addBinding', {name: 'askBrowser'}),
    ask('Emulation.setFocusEmulationEnabled', {enabled: true}),
    ask('Emulation.setDeviceMetricsOverride',
        {width, height, deviceScaleFactor: 1, mobile: width < 600}),
    ask('Emulation.setEmulatedMedia',
        {features: [{name: 'prefers-color-scheme', value: options.dark ? 'dark' : 'light'}]}),
  ]);
  const url = /^(http|file):/.test(page) ? page : pathToFileURL(page).href;
  let result;
  for (const [i, script] of scripts.entries()) {
    await Promise.all([
      arrival('Page.loadEventFired'), i === 0 ? ask('Page.navigate', {url}) : ask('Page.reload')
    ]);
    const expression = `(async () => {${helpers}\nawait settled();\n${script}})()`;
    ({result} =
         await ask('Runtime.evaluate', {expression, awaitPromise: true, returnByValue: true}));
  }
  console.log(JSON.stringify(result.value));
  if (options.picture)
    fs.writeFileSync(options.picture, (await ask('Page.captureScreenshot')).data, 'base64');
  send('Browser.close');
}

browser.on('exit', () => fs.rmSync(profile, {recursive: true, force: true, maxRetries: 5}));
main();
