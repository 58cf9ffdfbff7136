// What in_page.js gives a script. Nothing here waits by the clock for a result.

const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((node) => node.textContent);
const nextPaint = () => new Promise(requestAnimationFrame);

async function until(condition) {
  while (!condition()) await nextPaint();
  return condition();
}

async function settled() {
  if (typeof pageReady !== 'undefined') await pageReady;
  await nextPaint();
  await nextPaint();
}

function asUser(method, params) {
  const ticket = `done-${window.ticketsGiven = (window.ticketsGiven ?? 0) + 1}`;
  askBrowser(JSON.stringify({method, params, ticket}));
  return new Promise((done) => addEventListener(ticket, done, {once: true}));
}

function keyEvent(type, code, shift = false) {
  const key = code === 'Space' ? ' ' : code.replace('Key', '');
  const number = {Space: 32, Escape: 27, ArrowLeft: 37, ArrowRight: 39, ArrowDown: 40}[code] ??
      key.charCodeAt(0);
  const text = type === 'keyDown' && key.length === 1 ? key : undefined;
  return asUser(
      'Input.dispatchKeyEvent',
      {type, code, key, text, windowsVirtualKeyCode: number, modifiers: shift ? 8 : 0});
}

async function press(code, shift) {
  for (const type of ['keyDown', 'keyUp']) await keyEvent(type, code, shift);
}

async function click(node) {
  node.scrollIntoView({block: 'nearest', inline: 'nearest'});
  const [{x, y, width, height}] = node.getClientRects();
  for (const type of ['mousePressed', 'mouseReleased']) {
    await asUser(
        'Input.dispatchMouseEvent',
        {type, x: x + width / 2, y: y + height / 2, button: 'left', clickCount: 1});
  }
  await settled();
}

function seek(frame) {
  $('.scrubber').value = frame;
  $('.scrubber').dispatchEvent(new Event('input'));
}

/** The rows of the table under this heading, with its header first. */
function tableUnder(title) {
  const heading = all('h2, h3').find((node) => node.textContent === title);
  return [...heading.nextElementSibling.querySelectorAll('tr')].map(
      (row) => [...row.cells].map((cell) => cell.textContent));
}

/** Those of these selectors that match nothing, or something that is not wholly in the window. */
function offScreen(...selectors) {
  const isInside = ({left, right, top, bottom}) =>
      left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && right > left;
  return selectors.filter(
      (selector) =>
          !$(selector) || !all(selector).every((node) => isInside(node.getBoundingClientRect())));
}

/** The smallest text that is drawn, in pixels of the screen. */
function smallestText() {
  const size = (node) =>
      parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().a ?? 1);
  return Math.min(...all('svg text, td, th, p, .cabinet *, button').map(size));
}

function isDark() {
  return parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128;
}
