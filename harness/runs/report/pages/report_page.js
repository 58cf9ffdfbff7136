// The page that a run writes. Its address says what is shown: #agent=NAME for an agent's own view,
// perhaps with &opponent=NAME and &character=NAME for some of its games, and game=N&frame=N for a
// game to watch over either view.

/** @return {string} */
function placeOf(values) {
  return `#${new URLSearchParams(Object.entries(values).filter(([,
                                                                 value]) => value !== undefined))}`;
}

/** @return {!Object<string, string>} */
function presentPlace() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function agentLink(name) {
  return pageData.agents.some((agent) => agent.name === name) ?
      element('a', {href: placeOf({agent: name})}, name) :
      name;
}

function watchLink(view, game, text) {
  return element('a', {class: 'watch', href: placeOf({...view, game: game.number})}, text);
}

/** @return {string} In time mode HP is negative. */
function roundText([p1, p2, frames]) {
  return `${p1}${p1 < 0 || p2 < 0 ? ' to ' : '–'}${p2} (${(frames / 60).toFixed(0)} s)`;
}

/**
 * @return {!Array<!HTMLElement>} With an agent's view, each game is told from that agent's side.
 */
function gamesSection(view, games) {
  const row = (game) => {
    const side = Math.max(0, game.names.indexOf(view.agent));
    const rounds =
        game.rounds.map(([p1, p2, frames]) => side === 0 ? [p1, p2, frames] : [p2, p1, frames]);
    const margin = rounds.reduce((sum, [own, theirs]) => sum + own - theirs, 0);
    const number = game.fight ? watchLink(view, game, `${game.number} ▸ Watch`) : `${game.number}`;
    const played = rounds.length - game.forfeited_rounds;
    const results = rounds.map(
        (round, i) => i < played ? roundText(round) :
            round[0] > round[1]  ? 'won by forfeit' :
                                   'forfeited');
    return [
      number, ...(view.agent ? [game.names[1 - side], `P${side + 1}`] : game.names),
      game.labels[side], rounds.length === 0 ? '-' : `${margin > 0 ? '+' : ''}${margin}`,
      [results.join(', '), game.fault].filter(Boolean).join('; '),
      element('code', {}, game.file ?? '')
    ];
  };
  const header = [
    'game', ...(view.agent ? ['opponent', 'side'] : ['P1', 'P2']), 'character', 'HP margin',
    'HP left in each round', 'replay'
  ];
  const listed = pageData.games.length < pageData.game_count ?
      `The report lists ${pageData.games.length} of the run’s ${
          pageData.game_count} games, and the journal has them all. ` :
      '';
  const example =
      games.find(({command, fight}) => command && !fight) ?? games.find(({command}) => command);
  const other = example ? ` Any replay opens in the full viewer with a command such as “${
                              example.command}”, from the folder where the run was started.` :
                          '';
  return section(
      'Games', fill(tableOf(header, games.map(row)), {id: 'games'}, []),
      `${listed}Each agent’s worst games can be watched here.${other}`);
}

/** @return {!HTMLElement} For a link to a game that the report cannot show. */
function missingGame(number) {
  const {command} = pageData.games.find((each) => `${each.number}` === number) ?? {};
  const exists = /^[1-9][0-9]*$/.test(number) && Number(number) <= pageData.game_count;
  const reason = command ?
      [
        `Game ${number} is not kept in this report. To watch it, run `, element('code', {}, command)
      ] :
      exists ?
      [
        `Game ${
            number} is not kept in this report. To keep the replay of every game, repeat the run’s command with --replays DIR.`
      ] :
      [`This run has no game ${shortened(number, 20)}.`];
  return element('p', {class: 'caution missing', role: 'alert'}, ...reason);
}

/** @return {!Array<number>} Rounds lost, rounds drawn and more, as Ending ranks a game. */
function severityOf(game, agent) {
  return game.severities[game.names.indexOf(agent)];
}

/** An agent's games, its worst first and its best last. */
function gamesOf({agent, opponent, character}) {
  const worseFirst = (a, b) =>
      severityOf(b, agent).map((part, i) => part - severityOf(a, agent)[i]).find(Boolean) ?? 0;
  return pageData.games
      .filter(({names, labels}) => {
        const side = names.indexOf(agent);
        return side >= 0 && (!opponent || names[1 - side] === opponent) &&
            (!character || labels[side] === character);
      })
      .sort(worseFirst);
}

/** @return {!Array} No link unless the very worst of these games can be watched. */
function worstLink(view, agent, games) {
  const worst = games.find(({names, among_worst: among}) => among[names.indexOf(agent)]);
  if (!worst?.fight) return [];
  const [lost, drawn] = severityOf(worst, agent);
  return [watchLink(view, worst, lost + drawn > 0 ? '▸ Worst' : '▸ Closest win'), ' · '];
}

/** @return {!Array<!HTMLElement>} */
function agentView(view, {name, pairings, moves}) {
  const withLinks = (table) => ({
    ...table,
    header: [...table.header.slice(0, 2), 'games', ...table.header.slice(2)],
    rows: table.rows.map(([opponent, label, ...rest]) => {
      const some = {agent: name, opponent, character: label === 'all' ? undefined : label};
      const games = gamesOf(some);
      const links = element(
          'span', {}, ...worstLink(view, name, games),
          ...(games.length > 0 ?
                  [element('a', {class: 'list', href: placeOf(some)}, `List ${games.length}`)] :
                  []));
      return [agentLink(opponent), label, links, ...rest];
    }),
  });
  const back = view.opponent ? element('a', {href: placeOf({agent: name})}, '◂ All its pairings') :
                               element('a', {href: '#'}, '◂ The whole report');
  const games = gamesSection(view, gamesOf(view));
  if (view.opponent) {
    return [
      element('p', {}, back),
      element(
          'h1', {},
          `${name} against ${view.opponent}${view.character ? ` on ${view.character}` : ''}`),
      ...games
    ];
  }
  return [
    element('p', {}, back), element('h1', {}, name),
    ...pairings.map(withLinks).flatMap(tableSection), ...moves.flatMap(tableSection), ...games
  ];
}

/** Each agent's tables are made when they are first opened, since there may be hundreds. */
function movesSection() {
  const folds =
      pageData.agents.filter(({moves}) => moves.length > 0)
          .map(
              ({name, moves}) => element(
                  'details', {
                    ontoggle: ({target}) => {
                      if (target.children.length === 1)
                        target.append(...moves.flatMap(
                            ({title,
                              header,
                              rows}) => [element('h3', {}, title), tableOf(header, rows)]));
                    },
                  },
                  element('summary', {}, name)));
  if (folds.length === 0) return [];
  folds[0].open = true;
  return section(
      'Every move', element('div', {}, ...folds),
      'A projectile’s damage belongs to the move that fired it.');
}

/** @return {!Array<!HTMLElement>} */
function overview() {
  const {title, command, tables, statistics, standings, agents, games} = pageData;
  const linked = (table) =>
      ({...table, rows: table.rows.map(([first, ...rest]) => [agentLink(first), ...rest])});
  const rated = standings.filter(({elo}) => elo);
  const knockouts = rated.some(({rounds_by_second: counts}) => counts.slice(0, -1).some(Boolean));
  return [
    element('h1', {}, title),
    element('p', {}, element('code', {}, command)),
    ...headline(pageData.headline),
    element(
        'nav', {}, 'Pairings, moves and games of: ', ...agents.map(({name}) => agentLink(name))),
    ...tables.map(linked).flatMap(tableSection),
    ...(rated.length > 0 ? section(
                               'Ratings', fitted((width) => ratingChart(rated, width)),
                               'Elo, averaging 0, with 95% intervals.') :
                           []),
    ...(knockouts ?
            section(
                'Time to a knock-out', fitted((width) => timeChart(rated, width)),
                'Rounds by the second in which the agent knocked its opponent out. Each row has its own scale.') :
            []),
    ...statistics.flatMap(tableSection),
    ...movesSection(),
    ...gamesSection({}, games),
  ];
}

class Report {
  constructor() {
    this.shownView = null;
    this.showing = null;  // The game that is being watched, with its dialog and viewer.
    document.title = pageData.title;
    addEventListener('hashchange', () => this.follow());
  }

  async follow() {
    const {game: number, frame, ...view} = presentPlace();
    if (placeOf(view) !== this.shownView) {
      const agent = pageData.agents.find(({name}) => name === view.agent);
      document.querySelector('main').replaceChildren(
          ...(agent ? agentView(view, agent) : overview()));
      if (this.shownView !== null) scrollTo(0, 0);
      this.shownView = placeOf(view);
    }
    const game = pageData.games.find((each) => each.fight && `${each.number}` === number);
    document.querySelector('.missing')?.remove();
    if (number !== undefined && !game) {
      document.querySelector('main').prepend(missingGame(number));
      scrollTo(0, 0);
    }
    if (game !== this.showing?.game) {
      this.showing?.viewer?.close();
      this.showing?.dialog?.remove();
      this.showing = null;
      if (game) await this.watch(view, game);
    }
    const viewer = this.showing?.viewer;
    if (frame === undefined) {
      viewer?.toggle();
    } else {
      viewer?.stopAt(Number(frame) || 0);
    }
  }

  async watch(view, game) {
    const showing = this.showing = {game};
    const viewer = await Viewer.open(
        {
          ...game.fight,
          command: game.command,
          result: game.rounds,
          fault: game.fault,
          forfeited_rounds: game.forfeited_rounds
        },
        (frame) => history.replaceState(null, '', placeOf({...view, game: game.number, frame})));
    if (this.showing !== showing) return viewer.close();
    const title = `Game ${game.number}: ${game.names[0]} against ${game.names[1]}`;
    const leave = () => {
      viewer.close();
      history.pushState(null, '', placeOf(view));
      this.follow();
    };
    const dialog = element(
        'dialog', {class: 'theatre', onclose: leave},
        element(
            'header', {}, element('strong', {title}, title),
            element('button', {class: 'close', onclick: () => dialog.close()}, 'Close')),
        viewer.root);
    Object.assign(showing, {viewer, dialog});
    document.body.append(dialog);
    dialog.showModal();
  }
}

const pageReady = new Report().follow();
