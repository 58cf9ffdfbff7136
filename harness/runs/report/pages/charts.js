// The report's charts, as SVG: one row an agent.

const CHART = {
  names: 230,
  margin: 24,
  top: 12,
  axis: 30,
  narrow: 600,
  nameHeight: 16
};

/** @return {!SVGElement} On a narrow screen each name stands above its row. */
function rowChart(agents, width, rowHeight, [low, high], ticks, drawRow) {
  const isNarrow = width < CHART.narrow;
  const above = isNarrow ? CHART.nameHeight : 0;
  const left = isNarrow ? CHART.margin : CHART.names;
  const bottom = CHART.top + agents.length * (rowHeight + above);
  const x = (value) => left + (value - low) / (high - low) * (width - CHART.margin - left);
  const chart = shape('svg', {viewBox: `0 0 ${width} ${bottom + CHART.axis}`, role: 'img'});
  for (const [value, label] of ticks) {
    chart.append(
        shape('line', {class: 'grid', x1: x(value), x2: x(value), y1: CHART.top, y2: bottom}),
        shape('text', {x: x(value), y: bottom + 19, 'text-anchor': 'middle'}, label));
  }
  agents.forEach((agent, row) => {
    const top = CHART.top + row * (rowHeight + above) + above;
    const place = isNarrow ? {x: left, y: top} :
                             {x: left - 14, y: top + rowHeight / 2 + 4, 'text-anchor': 'end'};
    chart.append(
        shape(
            'text', place, shortened(agent.agent, isNarrow ? 36 : 26),
            shape('title', {}, agent.agent)),
        ...drawRow(agent, x, top));
  });
  return chart;
}

/** @return {!SVGElement} */
function ratingChart(agents, width) {
  const rowHeight = 30;
  const lowest = Math.min(...agents.map(({elo}) => elo.low));
  const highest = Math.max(...agents.map(({elo}) => elo.high));
  const spacing = [1, 2, 5, 10, 25, 50, 100, 200, 500].find(
                      (size) => (highest - lowest) / size <= (width < CHART.narrow ? 4 : 10)) ??
      1000;
  const [first, last] = [Math.floor(lowest / spacing), Math.ceil(highest / spacing)];
  const ticks = Array.from({length: last - first + 1}, (_, i) => (first + i) * spacing)
                    .map((value) => [value, `${value}`]);
  return rowChart(
      agents, width, rowHeight, [first * spacing, last * spacing], ticks, ({elo}, x, top) => {
        const y = top + rowHeight / 2;
        return [
          shape('path', {
            class: 'mark',
            'stroke-width': 2,
            d: `M${x(elo.low)} ${y - 6}v12m0 -6H${x(elo.high)}m0 -6v12`
          }),
          shape(
              'circle', {class: 'mark', cx: x(elo.value), cy: y, r: 5},
              shape('title', {}, elo.value.toFixed(0))),
        ];
      });
}

/** @return {!SVGElement} */
function timeChart(agents, width) {
  const rowHeight = 64;
  const penalty = agents[0].rounds_by_second.length - 1;
  const ticks =
      [...[0, 15, 30, 45, 60].map((second) => [second, `${second} s`]), [penalty + 0.5, 'none']];
  return rowChart(
      agents, width, rowHeight, [0, penalty + 1], ticks, ({rounds_by_second: counts}, x, top) => {
        const most = Math.max(...counts);
        return counts.flatMap((count, second) => {
          const height = Math.max(1.5, count / most * (rowHeight - 10));
          const bar = {
            class: second === penalty ? 'penalty' : 'mark',
            x: x(second + 0.15),
            width: x(0.7) - x(0),
            y: top + rowHeight - height,
            height
          };
          return count === 0 ? [] : [shape('rect', bar, shape('title', {}, `${count} rounds`))];
        });
      });
}
