// The JupyterLab extension. It is written as the module federation of webpack would load it, and so needs no build.

window._JUPYTERLAB = window._JUPYTERLAB ?? {};
window._JUPYTERLAB['jupyterlab-alea'] = (() => {
  const VIEW = 'application/vnd.jupyter.widget-view+json';
  /** @type {Record<string, string>} */
  const STYLES = { comment: 'comment', text: 'string', keyword: 'keyword', builtin: 'builtin', dice: 'def', number: 'number' };
  const token = new RegExp('TOKENS', 'uy'); // installing puts the pattern of dice.Highlighting here

  /** @type {Lab.SharedScope} */
  let scope;

  /**
   * @template {keyof Lab.Modules} Name
   * @param {Name} name
   */
  async function shared(name) {
    return (await Object.values(scope[name])[0].get())();
  }

  /** @param {Lab.Stream} stream */
  function styleOfNext(stream) {
    token.lastIndex = stream.pos;
    const match = token.exec(stream.string);
    stream.pos += match?.[0].length || 1;
    return STYLES[Object.entries(match?.groups ?? {}).find(([, text]) => text !== undefined)?.[0] ?? ''] ?? null;
  }

  /**
   * Widgets end with their kernel, and JupyterLab would show an error for them. This leaves the ordinary results in their place.
   * @param {Lab.Panel} panel
   * @param {boolean} hasRestarted
   */
  async function dropDeadWidgets({ content, sessionContext }, hasRestarted) {
    if (content.model?.defaultKernelName !== 'alea') return;
    const areas = [...content.model.cells].flatMap(({ outputs }) => outputs ?? []);
    const views = areas.flatMap((area) => Array.from({ length: area.length }, (_, place) => ({ area, place, output: area.get(place) })));
    const reply = hasRestarted ? undefined : await sessionContext.session?.kernel?.requestCommInfo({ target_name: 'jupyter.widget' });
    for (const { area, place, output } of views) {
      const { [VIEW]: view, ...data } = output.data;
      if (view && !reply?.content.comms[view.model_id] && area.get(place) === output) area.set(place, { ...output.toJSON(), data });
    }
  }

  async function plugins() {
    const { IEditorLanguageRegistry } = await shared('@jupyterlab/codemirror');
    const { LanguageSupport, StreamLanguage } = await shared('@codemirror/language');
    const { INotebookTracker } = await shared('@jupyterlab/notebook');
    /** @type {(app: unknown, languages: Lab.Languages, notebooks: Lab.Notebooks) => void} */
    const activate = (_, languages, notebooks) => {
      // An untrusted notebook loses its own copy. Installing puts dice.NotebookStyle here.
      document.head.append(Object.assign(document.createElement('style'), { textContent: 'STYLE' }));
      const language = StreamLanguage.define({ name: 'alea', token: styleOfNext, languageData: { commentTokens: { line: '#' } } });
      languages.addLanguage({ name: 'alea', mime: 'text/x-alea', extensions: ['dice'], support: new LanguageSupport(language) });
      notebooks.widgetAdded.connect((_, panel) => {
        panel.sessionContext.ready.then(() => dropDeadWidgets(panel, false));
        panel.sessionContext.statusChanged.connect((_, status) => /restarting|dead/.test(status) && dropDeadWidgets(panel, true));
      });
    };
    return [{ id: 'jupyterlab-alea:plugin', autoStart: true, requires: [IEditorLanguageRegistry, INotebookTracker], activate }];
  }

  return {
    init(/** @type {Lab.SharedScope} */ given) { scope = given; },
    async get() {
      const module = { __esModule: true, default: await plugins() };
      return () => module;
    },
  };
})();
