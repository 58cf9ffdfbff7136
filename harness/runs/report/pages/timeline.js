// The whole game at a glance: who is ahead, HP, hits, rounds and costly decisions.

const TIMELINE = {
  height: 96,
  top: 18,
  bottom: 84
};

class Timeline {
  constructor(recording, seek) {
    this.recording = recording;
    const scrub = (event) => {
      if (event.buttons) seek(event.offsetX / this.root.clientWidth * recording.length);
    };
    this.cursor = element('div', {class: 'cursor'});
    this.root = element(
        'div', {class: 'timeline', onpointerdown: scrub, onpointermove: scrub},
        fitted((width) => this.draw(width)), this.cursor);
  }

  show(index) {
    this.cursor.style.left = `${100 * index / this.recording.length}%`;
  }

  /** @return {!SVGElement} */
  draw(width) {
    const x = (index) => +(index / this.recording.length * width).toFixed(1);
    const stride = Math.max(1, Math.floor(this.recording.length / width));
    const samples = ({first, last}) =>
        [...Array.from({length: Math.ceil((last - first) / stride)}, (_, i) => first + i * stride),
         last];
    const rounds = this.recording.rounds.map(samples);
    return shape(
        'svg', {
          viewBox: `0 0 ${width} ${TIMELINE.height}`,
          role: 'img',
          'aria-label': 'The game’s course'
        },
        ...this.leadAreas(x, rounds), ...this.hpLines(x, rounds), ...this.hitMarks(x),
        ...this.roundMarks(x), ...this.unmatchedPart(x, width), ...this.decisionMarks(x));
  }

  /** Above the middle P1 is ahead, and below it P2. */
  leadAreas(x, rounds) {
    const {lead} = this.recording.fight.review;
    const widest = lead.reduce((most, value) => Math.max(most, Math.abs(value)), 50);
    const middle = (TIMELINE.top + TIMELINE.bottom) / 2;
    return [Math.max, Math.min].map((keep, side) => {
      const y = (index) =>
          middle - keep(0, this.recording.lead(index) ?? 0) / widest * (middle - TIMELINE.top);
      const d = rounds.map(
          (indices) => `M${x(indices[0])},${middle}` +
              indices.map((i) => `L${x(i)},${y(i).toFixed(1)}`).join('') + `V${middle}Z`);
      return shape('path', {class: 'lead', d: d.join(''), fill: SIDE_COLOURS[side]});
    });
  }

  hpLines(x, rounds) {
    const [lowest, highest] = this.recording.hpRange;
    return SIDE_COLOURS.map((stroke, side) => {
      const y = (index) => TIMELINE.bottom -
          Math.max(0, (this.recording.hp(index, side) - lowest) / (highest - lowest)) *
              (TIMELINE.bottom - TIMELINE.top);
      const d =
          rounds.map((indices) => 'M' + indices.map((i) => `${x(i)},${y(i).toFixed(1)}`).join('L'));
      return shape('path', {class: 'hp', d: d.join(''), stroke});
    });
  }

  hitMarks(x) {
    return SIDE_COLOURS.map((stroke, side) => {
      const hits = this.recording.blows.filter((blow) => blow.side === side && !blow.guarded);
      const d = hits.map(({frame}) => `M${x(frame)},${TIMELINE.bottom + 2 + 5 * side}v5`);
      return shape('path', {class: 'hits', d: d.join(''), stroke});
    });
  }

  roundMarks(x) {
    return this.recording.rounds.flatMap(
        ({first, last}, i) =>
            [shape('path', {class: 'round', d: `M${x(first)},0v${TIMELINE.height}`}),
             shape(
                 'text', {x: x(first) + 4, y: 13},
                 `${x(last - first) > 64 ? 'Round ' : ''}${i + 1}`),
    ]);
  }

  unmatchedPart(x, width) {
    const {matching} = this.recording.fight;
    if (matching === this.recording.length) return [];
    const from = x(matching);
    return [
      shape(
          'rect',
          {class: 'unmatched', x: from, y: 0, width: width - from, height: TIMELINE.height}),
      shape(
          'text', {x: Math.min(from + 4, width - 190), y: TIMELINE.bottom - 4},
          `Not simulated from frame ${matching}`),
    ];
  }

  decisionMarks(x) {
    const {p1 = [], p2 = []} = this.recording.fight.review;
    return [p1, p2].flatMap(
        (decisions, side) => decisions.map(
            ({frame}) => shape(
                'path',
                {class: 'decision', d: `M${x(frame)},24l-5,-9h10z`, fill: SIDE_COLOURS[side]})));
  }
}
