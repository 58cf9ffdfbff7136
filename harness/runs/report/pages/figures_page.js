// The page that training, tuning and research write: lines, dots and histograms, as SVG.

const PLOT = {
  height: 330,
  left: 52,
  margin: 22,
  top: 14,
  bottom: 286
};
const COLOURS =
    ['#2b8fd6', '#e8873a', '#2e9e6b', '#c8483f', '#8a63c9', '#8c6a4f', '#d667b0', '#7b8b9a'];

/** @return {{ticks: !Array<number>, place: function(number): number}} */
function axis(values, from, to) {
  const most = Math.abs(to - from) < 400 ? 5 : 8;
  const low = values.reduce((a, b) => Math.min(a, b));
  const span = values.reduce((a, b) => Math.max(a, b)) - low || 1;
  const finest = values.every(Number.isInteger) ? 1 : 0;
  const unit = Math.max(finest, 10 ** Math.floor(Math.log10(span / most)));
  const spacing = unit * [1, 2, 5, 10].find((size) => span / (unit * size) <= most);
  const [first, last] = [Math.floor(low / spacing), Math.ceil((low + span) / spacing)];
  return {
    ticks: Array.from({length: last - first + 1}, (_, i) => (first + i) * spacing),
    place: (value) => from + (value / spacing - first) / (last - first) * (to - from),
  };
}

/** @return {string} */
function tickLabel(value) {
  return value.toLocaleString('en', {notation: 'compact', maximumSignificantDigits: 4});
}

/** @return {!Array<!SVGElement>} */
function marks(kind, points, colour) {
  if (kind === 'dots' || points.length === 1) {
    return points.map(([cx, cy]) => shape('circle', {cx, cy, r: 3.5, fill: colour, opacity: 0.75}));
  }
  const [first, ...rest] = points;
  const d =
      `M${first}` + rest.map(([x, y]) => kind === 'steps' ? `H${x}V${y}` : `L${x},${y}`).join('');
  return [shape('path', {d, fill: 'none', stroke: colour, 'stroke-width': 2})];
}

/** @return {!HTMLElement} */
function plot({kind, x_label: xLabel, series}, width) {
  const right = width - PLOT.margin;
  const all = series.flatMap(({points}) => points);
  const x = axis(all.map(([value]) => value), PLOT.left, right);
  const y = axis(all.map(([, value]) => value), PLOT.bottom, PLOT.top);
  const chart = shape('svg', {viewBox: `0 0 ${width} ${PLOT.height}`, role: 'img'});
  for (const tick of x.ticks) {
    const at = x.place(tick);
    chart.append(
        shape('line', {class: 'grid', x1: at, x2: at, y1: PLOT.top, y2: PLOT.bottom}),
        shape('text', {x: at, y: PLOT.bottom + 18, 'text-anchor': 'middle'}, tickLabel(tick)));
  }
  for (const tick of y.ticks) {
    const at = y.place(tick);
    chart.append(
        shape('line', {class: 'grid', x1: PLOT.left, x2: right, y1: at, y2: at}),
        shape('text', {x: PLOT.left - 8, y: at + 4, 'text-anchor': 'end'}, tickLabel(tick)));
  }
  chart.append(shape('text', {x: width / 2, y: PLOT.height - 8, 'text-anchor': 'middle'}, xLabel));
  const legend = element('p', {class: 'legend'});
  series.forEach(({name, points}, i) => {
    const colour = COLOURS[i % COLOURS.length];
    const placed = points.map(([a, b]) => [x.place(a).toFixed(1), y.place(b).toFixed(1)]);
    chart.append(shape('g', {}, shape('title', {}, name), ...marks(kind, placed, colour)));
    legend.append(element('span', {style: `border-color: ${colour}`}, shortened(name, 48)));
  });
  return element('div', {}, chart, legend);
}

function showFigures({title, command, headline: found, tables, figures}) {
  const sections = tables.map(tableSection);
  document.title = title;
  document.querySelector('main').append(
      element('h1', {}, title), element('p', {}, element('code', {}, command)), ...headline(found),
      ...(sections[0] ?? []),
      ...figures.flatMap(
          (figure) => section(figure.title, fitted((width) => plot(figure, width)), figure.note)),
      ...sections.slice(1).flat());
}

showFigures(pageData);
