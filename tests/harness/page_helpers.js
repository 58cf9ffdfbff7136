// What in_page.js gives a script. It also has passTime(), for the page's clock, asUser(), for real
// input, and pressCtrlC(), for the process in --interrupt.

const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((node) => node.textContent);
const nextPaint = () => passTime(16);

async function until(condition) {
  while (!condition()) await nextPaint();
  return condition();
}

async function settled() {
  if (typeof pageReady !== 'undefined') await pageReady;
  for (let i = 0; i < 2; ++i) await Promise.all([nextPaint(), new Promise(realPaint)]);
}

async function press(code, shift) {
  await asUser('keyboard', 'press', shift ? `Shift+${code}` : code);
}

async function click(node) {
  node.scrollIntoView({block: 'nearest', inline: 'nearest'});
  const [{x, y, width, height}] = node.getClientRects();
  await asUser('mouse', 'click', x + width / 2, y + height / 2);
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
  return Math.min(...all('svg text, td, th, p, .game-view *, button').map(size));
}

function isDark() {
  return parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128;
}
