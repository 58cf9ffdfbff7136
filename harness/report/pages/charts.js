// The report's charts, as SVG: one row an agent.

const CHART = {
  width: 960,
  left: 230,
  right: 930,
  top: 12,
  axis: 30
};

/** @return {!SVGElement} */
function rowChart(agents, rowHeight, [low, high], ticks, drawRow) {
  const bottom = CHART.top + agents.length * rowHeight;
  const x = (value) => CHART.left + (value - low) / (high - low) * (CHART.right - CHART.left);
  const chart = shape('svg', {viewBox: `0 0 ${CHART.width} ${bottom + CHART.axis}`, role: 'img'});
  for (const [value, label] of ticks) {
    chart.append(
        shape('line', {class: 'grid', x1: x(value), x2: x(value), y1: CHART.top, y2: bottom}),
        shape('text', {x: x(value), y: bottom + 19, 'text-anchor': 'middle'}, label));
  }
  agents.forEach((agent, row) => {
    const top = CHART.top + row * rowHeight;
    chart.append(
        shape(
            'text', {x: CHART.left - 14, y: top + rowHeight / 2 + 4, 'text-anchor': 'end'},
            shortened(agent.agent, 28), shape('title', {}, agent.agent)),
        ...drawRow(agent, x, top));
  });
  return chart;
}

/** @return {!SVGElement} */
function ratingChart(agents) {
  const rowHeight = 30;
  const lowest = Math.min(...agents.map(({elo}) => elo.low));
  const highest = Math.max(...agents.map(({elo}) => elo.high));
  const spacing =
      [1, 2, 5, 10, 25, 50, 100, 200, 500].find((size) => (highest - lowest) / size <= 10) ?? 1000;
  const [first, last] = [Math.floor(lowest / spacing), Math.ceil(highest / spacing)];
  const ticks = Array.from({length: last - first + 1}, (_, i) => (first + i) * spacing)
                    .map((value) => [value, `${value}`]);
  return rowChart(agents, rowHeight, [first * spacing, last * spacing], ticks, ({elo}, x, top) => {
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
function timeChart(agents) {
  const rowHeight = 64;
  const penalty = agents[0].rounds_by_second.length - 1;
  const ticks = [
    ...[0, 10, 20, 30, 40, 50, 60].map((second) => [second, `${second} s`]), [penalty + 0.5, 'none']
  ];
  return rowChart(
      agents, rowHeight, [0, penalty + 1], ticks, ({rounds_by_second: counts}, x, top) => {
        const most = Math.max(...counts);
        return counts.flatMap((count, second) => {
          const height = Math.max(1.5, count / most * (rowHeight - 10));
          const bar = {
            class: second === penalty ? 'penalty' : 'mark',
            x: x(second) + 1,
            width: x(1) - x(0) - 2,
            y: top + rowHeight - height,
            height
          };
          return count === 0 ? [] : [shape('rect', bar, shape('title', {}, `${count} rounds`))];
        });
      });
}
