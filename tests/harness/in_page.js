// node in_page.js PAGE SCRIPT [PICTURE.png]
// Opens the page in headless Chromium, runs SCRIPT as an async function's body and prints its
// result.
'use strict';

const {spawn} = require('child_process');
const fs = require('fs');
const os = require('os');
const {pathToFileURL} = require('url');

const [page, script, picture] = process.argv.slice(2);
const profile = fs.mkdtempSync(`${os.tmpdir()}/chromium-`);
const flags = [
  '--headless',
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--remote-debugging-pipe',
  '--window-size=1040,1060',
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

async function main() {
  setTimeout(() => fail('The page did not answer.'), 120000).unref();
  const {targetId} = await send('Target.createTarget', {url: 'about:blank'});
  const {sessionId} = await send('Target.attachToTarget', {targetId, flatten: true});
  await Promise.all(['Page.enable', 'Runtime.enable'].map((method) => send(method, {}, sessionId)));
  await Promise.all([
    arrival('Page.loadEventFired'),
    send('Page.navigate', {url: pathToFileURL(page).href}, sessionId)
  ]);
  const expression = `(async () => {${script}})()`;
  const {result} = await send(
      'Runtime.evaluate', {expression, awaitPromise: true, returnByValue: true}, sessionId);
  console.log(JSON.stringify(result.value));
  if (picture)
    fs.writeFileSync(picture, (await send('Page.captureScreenshot', {}, sessionId)).data, 'base64');
  send('Browser.close');
}

browser.on('exit', () => fs.rmSync(profile, {recursive: true, force: true, maxRetries: 5}));
main();
