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

/** @return {!Array<!HTMLElement>} */
function section(title, content, note) {
  return [element('h2', {}, title), content, ...(note ? [element('p', {}, note)] : [])];
}

/** @return {!HTMLElement} */
function tableOf(header, rows) {
  const row = (tag, cells) => element(
      'tr', {},
      ...cells.map((cell) => element(tag, cell.length < 24 ? {class: 'short'} : {}, cell)));
  return element(
      'div', {class: 'scroll'},
      element('table', {}, row('th', header), ...rows.map((cells) => row('td', cells))));
}
