// What `play` shows between games: the choice of opponent, how to play, and the games so far.

/** Keeps these inputs' values through a reload, unless the program now offers another menu. */
function remember(inputs) {
  const menu = JSON.stringify(pageData);
  const property = (input) => input.type === 'checkbox' ? 'checked' : 'value';
  JSON.parse(sessionStorage.getItem(menu))
      ?.forEach((value, i) => inputs[i][property(inputs[i])] = value);
  addEventListener(
      'pagehide',
      () => sessionStorage.setItem(
          menu, JSON.stringify(inputs.map((input) => input[property(input)]))));
}

/** @return {string} */
function outcomeText({names, rounds, fault}) {
  const result = rounds.length > 0 ? `${gameResultText(names, rounds)}.` : '';
  return fault ? `The game was stopped: ${fault}. ${result}`.trim() :
                 result || 'The game was not finished.';
}

class PlayMenu {
  constructor(onStart) {
    const choice = (name, options) =>
        element('select', {class: name}, ...options.map((text) => element('option', {}, text)));
    this.level = choice('level', pageData.levels.map(({name}) => name));
    this.level.selectedIndex = pageData.level;
    this.strength = element('input', {class: 'strength', type: 'range', min: 0, max: 100});
    this.strengthText = element('span', {class: 'strength-text'});
    this.dial = element('label', {class: 'pair'}, 'Strength ', this.strength, this.strengthText);
    this.level.onchange = () => this.followLevel();
    this.strength.oninput = () => this.followSlider();
    this.followLevel();
    this.game = choice('game', pageData.games);
    this.startButton = element('button', {class: 'start', disabled: '', onclick: onStart}, 'Fight');
    this.notice = element('div', {role: 'status'});
    this.outcome = element('div', {class: 'outcome', role: 'status'});
    this.earlier = element('div', {class: 'earlier'});
    this.keys = element('p', {class: 'how'});
    this.choices = element(
        'div', {class: 'controls'}, element('label', {}, 'Opponent ', this.level), this.dial,
        element('label', {}, 'Character ', this.game), this.startButton);
    this.root = element(
        'div', {class: 'menu'}, this.notice, this.outcome, this.choices,
        element('h2', {}, 'How to play'),
        element(
            'p', {},
            'Win a round by taking all of your opponent’s health (HP), or by having more when the time runs out. Hits earn energy, which pays for the stronger moves. Your moves are listed while you fight.'),
        this.keys,
        element(
            'p', {}, 'You see each frame at once, and the bot sees it a quarter of a second late.'),
        this.earlier);
  }

  get inputs() {
    return [this.level, this.strength, this.game];
  }

  get choice() {
    return {
      level: this.level.selectedIndex,
      strength: Number(this.strength.value),
      game: this.game.selectedIndex
    };
  }

  followLevel() {
    this.strength.value = pageData.levels[this.level.selectedIndex].strength ?? 0;
    this.showStrength();
  }

  // The list shows the nearest level.
  followSlider() {
    const gaps =
        pageData.levels.map(({strength}) => Math.abs((strength ?? Infinity) - this.strength.value));
    this.level.selectedIndex = gaps.indexOf(Math.min(...gaps));
    this.showStrength();
  }

  showStrength() {
    const {strength} = pageData.levels[this.level.selectedIndex];
    this.dial.style.display = strength === null ? 'none' : '';
    setText(this.strengthText, this.strength.value);
  }

  showKeys(controller) {
    const {left, down, up, right, a, b, c} = controller.labels('letters');
    const others = controller.device === 'arrows' ?
        ` You can also use ${up} ${left} ${down} ${right} with ${a} ${b} ${c}, or a gamepad.` :
        '';
    const pause = {touch: '', gamepad: ' Start pauses.'}[controller.device] ?? ' Esc pauses.';
    setText(this.keys, controlsText(controller.labels(), controller.device) + others + pause);
  }

  /** Only a running program can serve an analysis. Afterwards there is a command for it. */
  showGames(games, isRunning) {
    const replay = ({file, analysis, command}, label) => !file ?
        [] :
        isRunning ?
        [
          element('a', {class: 'analyse', href: analysis, target: '_blank'}, label),
          ' The replay is ', element('code', {class: 'file'}, file)
        ] :
        [
          'The replay is ', element('code', {class: 'file'}, file), '. To analyse it, run ',
          element('code', {}, command)
        ];
    const last = games.at(-1);
    this.outcome.replaceChildren(
        ...(last ?
                [
                  element('h2', {}, outcomeText(last)),
                  element('p', {}, ...replay(last, 'Analyse this game'))
                ] :
                []));
    const item = (game) => element(
        'li', {}, `Against ${game.opponent}: ${outcomeText(game)} `, ...replay(game, 'Analyse'));
    this.earlier.replaceChildren(
        ...(games.length > 1 ?
                section('Earlier games', element('ol', {}, ...games.slice(0, -1).map(item))) :
                []));
  }

  /** No more games can be played from this page. */
  close(...reason) {
    this.choices.remove();
    this.notice.replaceChildren(element('p', {class: 'caution'}, ...reason));
  }
}
