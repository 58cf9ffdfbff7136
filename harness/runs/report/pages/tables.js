// Tables that sort by a click on a column's head. A cell is a string or an element.

/** @return {number} Cells that begin with a number go by that, and those with nothing go last. */
function compareCells(first, second, direction) {
  const [a, b] = [first, second].map((cell) => cell.textContent);
  const isBlank = (text) => text === '' || text === '-';
  if (isBlank(a) || isBlank(b)) return isBlank(a) - isBlank(b);
  return direction * (parseFloat(a) - parseFloat(b) || a.localeCompare(b, 'en', {numeric: true}));
}

function sortBy(head) {
  const direction = head.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
  for (const other of head.parentNode.cells) other.removeAttribute('aria-sort');
  head.setAttribute('aria-sort', direction > 0 ? 'ascending' : 'descending');
  const [body] = head.closest('table').tBodies;
  const cell = (row) => row.cells[head.cellIndex];
  body.append(...[...body.rows].sort((a, b) => compareCells(cell(a), cell(b), direction)));
}

/** @return {!HTMLElement} */
function tableOf(header, rows) {
  const head = (title) => element(
      'th', {},
      ...(title ?
              [element(
                  'button', {title: 'Sort', onclick: (event) => sortBy(event.target.parentNode)},
                  title)] :
              []));
  const cell = (content) => {
    const node = element('td', {}, content);
    node.className = node.textContent.length < 24 ? 'short' : 'long';
    return node;
  };
  const body = element('tbody');
  for (const cells of rows) body.append(element('tr', {}, ...cells.map(cell)));
  return element(
      'div', {class: 'scroll'},
      element('table', {}, element('thead', {}, element('tr', {}, ...header.map(head))), body));
}

/** @return {!Array<!HTMLElement>} */
function tableSection({title, header, rows, note}) {
  return section(title, tableOf(header, rows), note);
}
