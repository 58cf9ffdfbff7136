// The page of `icebreaker play`. It only draws and sends keys: page_connection.cpp is the other
// end.

const CONTROLS_TEXT =
    'Arrows and Z, X, C, or W, A, S, D and J, K, L, or a gamepad. Hold back to guard. Esc or Start pauses.';

class PlayPage {
  constructor() {
    Object.assign(this, {fight: null, frame: null, drawn: null, blows: [], paused: false});
    document.title = 'Icebreaker: play';
    this.speakers = new Speakers();
    this.build();
    this.controller = new Controller({
      isWanted: () => this.fight !== null,
      onChange: (key, pressed) => {
        this.send({key});
        this.speakers.wake();
        if (pressed && this.paused && this.fight) this.pause(false);
      },
      onStart: () => this.fight ? this.pause(!this.paused) : this.start(),
    });
    addEventListener('blur', () => this.fight && this.pause(true));
    this.socket = new WebSocket(`ws://${location.host}/`);
    this.socket.onmessage = ({data}) => this.receive(JSON.parse(data));
    this.socket.onclose = () => this.disconnected();
    this.animate();
  }

  build() {
    const choice = (name, label, options) => element(
        'select', {class: name, 'aria-label': label},
        ...options.map((text) => element('option', {}, text)));
    this.level = choice('level', 'Opponent', pageData.levels.map(({name}) => name));
    this.level.selectedIndex = pageData.level;
    this.strength = element(
        'input', {class: 'strength', type: 'range', min: 0, max: 100, 'aria-label': 'Strength'});
    this.strengthText = element('span', {class: 'strength-text'});
    this.dial = element('label', {class: 'pair'}, 'Strength ', this.strength, this.strengthText);
    this.level.onchange = () => this.followLevel();
    this.strength.oninput = () => this.followSlider();
    this.followLevel();
    this.game = choice('game', 'Character', pageData.games);
    this.startButton =
        element('button', {class: 'start', disabled: '', onclick: () => this.start()}, 'Fight');
    this.outcome = element('div', {class: 'outcome', role: 'status'});
    this.menu = element(
        'div', {class: 'menu'}, this.outcome,
        element(
            'div', {class: 'controls'}, element('label', {}, 'Opponent ', this.level), this.dial,
            element('label', {}, 'Character ', this.game), this.startButton),
        element('p', {}, CONTROLS_TEXT),
        element('p', {}, 'You see each frame at once, and the bot sees it 15 frames late.'));
    this.pauseButton =
        element('button', {class: 'pause', onclick: () => this.pause(!this.paused)}, 'Pause');
    this.boxes = element('input', {type: 'checkbox'});
    this.sound = element('input', {class: 'sound', type: 'checkbox', checked: ''});
    this.controls = element(
        'div', {class: 'controls'}, this.pauseButton,
        element('button', {class: 'give-up', onclick: () => this.send({give_up: 1})}, 'Give up'),
        element('label', {}, this.boxes, ' Hit and hurt boxes'),
        element('label', {}, this.sound, ' Sound'));
    this.body = element('div', {class: 'viewer'}, this.menu);
    const main = document.querySelector('main');
    main.classList.add('wide');
    main.append(element(
        'div', {class: 'theatre'}, element('header', {}, element('h1', {}, 'Fight a bot')),
        this.body));
  }

  followLevel() {
    const {strength} = pageData.levels[this.level.selectedIndex];
    this.dial.style.display = strength === null ? 'none' : '';
    this.strength.value = strength ?? 0;
    setText(this.strengthText, this.strength.value);
  }

  // The list shows the nearest level.
  followSlider() {
    const gaps =
        pageData.levels.map(({strength}) => Math.abs((strength ?? Infinity) - this.strength.value));
    this.level.selectedIndex = gaps.indexOf(Math.min(...gaps));
    setText(this.strengthText, this.strength.value);
  }

  send(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  start() {
    this.speakers.wake();
    this.send({
      level: this.level.selectedIndex,
      strength: Number(this.strength.value),
      game: this.game.selectedIndex,
      key: this.controller.bits
    });
    this.pause(false);
  }

  pause(paused) {
    this.paused = paused;
    this.send({paused: Number(paused)});
    setText(this.pauseButton, paused ? 'Resume' : 'Pause');
    this.announce();
  }

  receive(message) {
    if (message.kind === 'welcome') {
      this.startButton.disabled = false;
      this.startButton.focus();
      if (message.playing) this.pause(true);
    } else if (message.kind === 'begin') {
      this.begin(message);
    } else if (message.kind === 'frame') {
      if (message.number < 0) this.blows = [];
      for (const blow of message.blows.map((each) => unpackBlow(each, this.fight.actions)))
        this.blows[blow.side] = blow;
      if (message.sound && this.sound.checked) this.speakers.play(message.sound);
      this.frame = {...message, ...unpackFrame(message.numbers, this.fight.actions)};
    } else {
      this.end(message);
    }
  }

  begin({fight, moves, art}) {
    // The game waits for a frame to be drawn, and so for its pictures.
    Object.assign(
        this, {fight, frame: null, stage: new Stage(fight), art: art.files.length ? null : {}});
    if (!this.art)
      openArt(art).catch(() => ({})).then((opened) => this.fight === fight && (this.art = opened));
    this.body.replaceChildren(
        element('div', {class: 'screen'}, this.stage.root, this.controls),
        element(
            'aside', {class: 'moves'}, element('p', {}, CONTROLS_TEXT),
            ...moves.flatMap(tableSection)));
    this.announce();
  }

  end({names, rounds, fault, file, analysis}) {
    this.leaveGame(
        element(
            'h2', {}, fault ? `The game was stopped: ${fault}.` : gameResultText(names, rounds)),
        ...(fault && rounds.length ? [element('p', {}, `${gameResultText(names, rounds)}.`)] : []),
        ...(file ?
                [
                  element(
                      'p', {},
                      element(
                          'a', {class: 'analyse', href: analysis, target: '_blank'},
                          'Analyse this game')),
                  element('p', {}, 'The replay is ', element('code', {class: 'file'}, file))
                ] :
                []));
  }

  disconnected() {
    this.startButton.disabled = true;
    this.leaveGame(element(
        'p', {class: 'caution'},
        'Another tab has the game now, or the program has ended. Reload to take it back.'));
  }

  leaveGame(...outcome) {
    Object.assign(this, {fight: null, frame: null});
    this.outcome.replaceChildren(...outcome);
    this.body.replaceChildren(this.menu);
    this.startButton.focus();
  }

  announce() {
    if (!this.fight) return;
    const {frame} = this;
    this.stage.announce(
        this.paused          ? 'Paused. Any game key goes on.' :
            !frame           ? 'The bot is getting ready' :
            frame.is_last    ? roundResultText(this.fight, frame) :
            frame.number < 0 ? `Round ${frame.round}` :
                               '');
  }

  animate() {
    requestAnimationFrame(() => this.animate());
    this.controller.poll();
    const {frame, fight} = this;
    if (!frame || !this.art || frame === this.drawn) return;
    const lowest = Math.min(-400, ...frame.fighters.map(({hp}) => hp));
    this.stage.show(frame, {
      blows: [0, 1].map(
          (side) => this.blows[side] &&
              {...this.blows[side], age: frame.number - this.blows[side].frame}),
      hpRange: fight.time_mode ? [lowest, 0] : [0, Math.max(...fight.start_hp)],
      boxes: this.boxes.checked,
      art: this.art,
    });
    this.announce();
    this.drawn = frame;
    this.send({drawn: frame.serial});
  }
}

const playPage = new PlayPage();
