// Plays a recorded fight: the stage, the timeline, the commentary and the controls.

const FRAMES_PER_MILLISECOND = 60 / 1000;
const RESULT_HELD_MILLISECONDS = 1500;
// Browsers limit how often a page may change its address.
const LINK_MILLISECONDS = 400;

class Viewer {
  /** `onPlace` is told the frame soon after it changes. @return {!Promise<!Viewer>} */
  static async open(fight, onPlace) {
    return new Viewer(await Recording.open(fight), onPlace);
  }

  constructor(recording, onPlace) {
    this.recording = recording;
    this.onPlace = onPlace;
    this.position = 0;
    this.animation = null;
    this.linkTimer = null;
    this.stage = new Stage(recording.fight);
    this.timeline = new Timeline(recording, (position) => this.seek(position));
    this.commentary = new Commentary(recording, (index) => {
      this.stopAt(index);
      // On a phone the commentary is below the fight.
      this.stage.root.scrollIntoView({block: 'nearest'});
    });
    this.root = element(
        'div', {class: 'viewer'},
        element(
            'div', {class: 'screen'}, this.stage.root, this.timeline.root, ...this.buildControls()),
        this.commentary.root);
    // On the document, so that they work wherever the last click was.
    this.listening = new AbortController();
    for (const type of ['keydown', 'keyup']) {
      document.addEventListener(
          type, (event) => this.onKey(event), {signal: this.listening.signal});
    }
    this.isTabbing = false;  // The focus was last moved by the keyboard.
    document.addEventListener(
        'pointerdown', () => this.isTabbing = false, {signal: this.listening.signal});
    this.show();
  }

  close() {
    this.pause();
    clearTimeout(this.linkTimer);
    this.listening.abort();
  }

  get index() {
    return Math.floor(this.position);
  }

  buildControls() {
    const button = (name, label, title, onclick) =>
        element('button', {class: name, title, onclick}, label);
    this.scrubber = element('input', {
      class: 'scrubber',
      type: 'range',
      max: this.recording.length - 1,
      'aria-label': 'Frame',
      oninput: () => this.seek(this.scrubber.valueAsNumber)
    });
    this.playButton = button('play', 'Play', 'Space', () => this.toggle());
    this.speed = element(
        'select', {class: 'speed', 'aria-label': 'Speed'},
        ...[0.1, 0.25, 0.5, 1, 2, 4, 8].map(
            (speed) => element('option', {value: speed}, `${speed}×`)));
    this.speed.value = 1;
    this.boxes = element(
        'input', {class: 'boxes', type: 'checkbox', checked: '', onchange: () => this.show()});
    this.belief = element(
        'input', {class: 'belief', type: 'checkbox', checked: '', onchange: () => this.show()});
    const beliefSwitch = this.recording.beliefs.some(({size}) => size > 0) ?
        [element(
            'label', {title: 'Where a player that goes by sound took the fighters to be'},
            this.belief, ' Belief')] :
        [];
    this.readout = element('output');
    const pair = (label, back, forward) =>
        element('span', {class: 'pair'}, back, element('span', {}, label), forward);
    return [
      this.scrubber,
      element(
          'div', {class: 'controls'}, this.playButton,
          pair(
              'Frame',
              button('back', '◂', 'Previous frame (left arrow)', () => this.stopAt(this.index - 1)),
              button(
                  'forward', '▸', 'Next frame (right arrow)', () => this.stopAt(this.index + 1))),
          pair(
              'Hit', button('last-hit', '◂', 'Previous hit (Shift H)', () => this.jumpToHit(-1)),
              button('next-hit', '▸', 'Next hit (H)', () => this.jumpToHit(1))),
          pair(
              'Round',
              button('last-round', '◂', 'Previous round (Shift R)', () => this.jumpToRound(-1)),
              button('next-round', '▸', 'Next round (R)', () => this.jumpToRound(1))),
          this.speed, element('label', {title: 'Hitboxes and hurtboxes (B)'}, this.boxes, ' Boxes'),
          ...beliefSwitch, this.readout)
    ];
  }

  /**
   * A button would take Space as a click, when it is let go. That is wanted only by somebody who
   * reached it with Tab.
   */
  onKey(event) {
    this.isTabbing ||= event.key === 'Tab';
    if (this.isTabbing && event.key === ' ' &&
        event.target.matches('button, select, [type=checkbox]'))
      return;
    const [stride, direction] = event.shiftKey ? [60, -1] : [1, 1];
    const action = {
      ' ': () => event.repeat || this.toggle(),
      'arrowleft': () => this.stopAt(this.index - stride),
      'arrowright': () => this.stopAt(this.index + stride),
      'b': () => event.repeat || this.boxes.click(),
      'h': () => this.jumpToHit(direction),
      'r': () => this.jumpToRound(direction),
    }[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.type === 'keydown') action();
  }

  jumpAmong(indices, direction) {
    const next = direction > 0 ? indices.find((i) => i > this.index) :
                                 indices.findLast((i) => i < this.index);
    if (next !== undefined) this.stopAt(next);
  }

  jumpToHit(direction) {
    this.jumpAmong(
        this.recording.blows.filter(({guarded}) => !guarded).map(({frame}) => frame), direction);
  }

  jumpToRound(direction) {
    this.jumpAmong(
        [...this.recording.rounds.map(({first}) => first), this.recording.length - 1], direction);
  }

  stopAt(index) {
    this.pause();
    this.seek(index);
  }

  /** The position is fractional, so that slow speeds add up. */
  seek(position) {
    this.position = Math.max(0, Math.min(this.recording.length - 1, position));
    this.show();
    this.linkTimer ??= setTimeout(() => {
      this.linkTimer = null;
      this.onPlace(this.index);
    }, LINK_MILLISECONDS);
  }

  show() {
    const {recording, index} = this;
    const frame = recording.frame(index);
    this.stage.show(frame, {
      blows: recording.lastBlows(index),
      score: roundsWon(recording.results(index)),
      hpRange: recording.hpRange,
      boxes: this.boxes.checked,
      beliefs: this.belief.checked ? recording.beliefsAt(index) : []
    });
    this.stage.announce(recording.resultText(index));
    this.timeline.show(index);
    this.commentary.show(index, frame);
    this.scrubber.value = index;
    setText(
        this.readout,
        `Round ${frame.round}, frame ${frame.number}, HP ${frame.fighters[0].hp} to ${
            frame.fighters[1].hp}`);
  }

  toggle() {
    if (this.animation !== null) return this.pause();
    if (this.index === this.recording.length - 1) this.seek(0);
    this.playButton.textContent = 'Pause';
    let from = performance.now();
    this.animation = setInterval(() => {
      const now = performance.now();
      if (now < from) return;
      const position = this.position + (now - from) * FRAMES_PER_MILLISECOND * this.speed.value;
      const ending = this.recording.rounds.find(({last}) => this.index < last && last <= position);
      this.seek(ending?.last ?? position);
      from = ending ? now + RESULT_HELD_MILLISECONDS : now;
      if (this.index === this.recording.length - 1) this.pause();
    }, 1 / FRAMES_PER_MILLISECOND);
  }

  pause() {
    clearInterval(this.animation);
    this.animation = null;
    this.playButton.textContent = 'Play';
  }
}
