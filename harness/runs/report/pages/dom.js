// Strings become text nodes, so nothing that a user typed is ever read as markup.

const pageData = JSON.parse(document.getElementById('data').textContent);

/** @return {!Element} */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) {
      node.addEventListener(name.slice(2), value);
    } else {
      node.setAttribute(name, value);
    }
  }
  node.append(...children);
  return node;
}

/** @return {!HTMLElement} */
function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @return {!SVGElement} */
function shape(tag, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @return {string} */
function shortened(text, length) {
  return text.length > length ? text.slice(0, length - 1) + '…' : text;
}

/** Writing a node again makes the browser lay the page out again, so only changes are written. */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @return {!Array<!HTMLElement>} */
function section(title, content, note) {
  return [element('h2', {}, title), content, ...(note ? [element('p', {}, note)] : [])];
}

/** @return {!Array<!HTMLElement>} What a page says first. */
function headline({conclusion, warnings}) {
  return [
    ...warnings.map((text) => element('p', {class: 'caution warning'}, `Warning: ${text}`)),
    ...(conclusion ? [element('p', {class: 'conclusion'}, conclusion)] : [])
  ];
}

/** @return {!HTMLElement} A box that holds draw(width), drawn again whenever its width changes. */
function fitted(draw) {
  const box = element('div', {class: 'fitted'});
  let drawnAt = 0;
  new ResizeObserver(() => {
    if (box.clientWidth > 0 && box.clientWidth !== drawnAt)
      box.replaceChildren(draw(drawnAt = box.clientWidth));
  }).observe(box);
  return box;
}
