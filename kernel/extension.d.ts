// What extension.js uses of JupyterLab and CodeMirror.
declare namespace Lab {
  interface Stream { string: string; pos: number }
  interface Signal<T> { connect(slot: (sender: unknown, value: T) => void): void }
  interface Output { data: { 'application/vnd.jupyter.widget-view+json'?: { model_id: string } }; toJSON(): object }
  interface Outputs { length: number; get(place: number): Output; set(place: number, output: object): void }
  interface Kernel { requestCommInfo(content: object): Promise<{ content: { comms: Record<string, object> } }> }
  interface Panel {
    content: { model: { defaultKernelName: string; cells: Iterable<{ outputs?: Outputs }> } | null };
    sessionContext: { ready: Promise<void>; statusChanged: Signal<string>; session: { kernel: Kernel | null } | null };
  }
  interface Notebooks { widgetAdded: Signal<Panel> }
  interface Languages { addLanguage(language: object): void }
  interface Modules {
    '@jupyterlab/codemirror': { IEditorLanguageRegistry: object };
    '@jupyterlab/notebook': { INotebookTracker: object };
    '@codemirror/language': { LanguageSupport: new (language: object) => object; StreamLanguage: { define(parser: object): object } };
  }
  type SharedScope = { [Name in keyof Modules]: Record<string, { get(): Promise<() => Modules[Name]> }> };
}

interface Window { _JUPYTERLAB?: Record<string, object> }
