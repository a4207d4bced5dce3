// A text editor, with messages marked at their place.

import { defaultKeymap, history, historyKeymap, isolateHistory, undo } from "@codemirror/commands";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";

import { make } from "./dom";
import type { Message } from "./engine/calls";

interface Options {
  parent: HTMLElement;
  /** The list in which messages are shown. */
  list: HTMLElement;
  label: string;
  placeholder: string;
  maxLength: number;
  onChange: () => void;
  /** Called instead of a change that would make the text too long. */
  onTooLong: () => void;
  extensions?: Extension;
}

export class Editor {
  private readonly view: EditorView;
  private readonly syntax = new Compartment();

  constructor(private readonly options: Options) {
    this.view = new EditorView({ parent: options.parent });
    this.reset("");
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Starts again with `text`, and with nothing to undo. */
  reset(text: string): void {
    const { label, maxLength, onChange, onTooLong, extensions = [] } = this.options;
    const state = EditorState.create({
      doc: text,
      extensions: [
        extensions,
        this.syntax.of([]),
        lineNumbers(),
        history(),
        highlightSpecialChars(),
        placeholder(this.options.placeholder),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of((update) => update.docChanged && onChange()),
        EditorState.changeFilter.of(({ newDoc }) => {
          if (newDoc.length > maxLength) onTooLong();
          return newDoc.length <= maxLength;
        }),
      ],
    });
    this.view.setState(state);
    this.options.list.replaceChildren();
  }

  /** Replaces the text, as one change that can be undone. What stays the same keeps its place. */
  replace(text: string): void {
    const old = this.text;
    const wanted = text.replace(/\r\n?/g, "\n");
    if (old === wanted) return;
    const shorter = Math.min(old.length, wanted.length);
    let start = 0;
    let end = 0;
    while (start < shorter && old[start] === wanted[start]) start++;
    while (start + end < shorter && old[old.length - 1 - end] === wanted[wanted.length - 1 - end])
      end++;
    this.view.dispatch({
      changes: {
        from: start,
        to: old.length - end,
        insert: wanted.slice(start, wanted.length - end),
      },
      annotations: isolateHistory.of("full"),
    });
  }

  /** Tells whether there was a change to undo. */
  undo(): boolean {
    return undo(this.view);
  }

  setSyntax(syntax: Extension): void {
    this.view.dispatch({ effects: this.syntax.reconfigure(syntax) });
  }

  show(messages: Message[]): void {
    const marks = messages.flatMap(({ is_error, text, place }): Diagnostic[] =>
      place
        ? [{ ...this.rangeAt(place), severity: is_error ? "error" : "warning", message: text }]
        : [],
    );
    this.view.dispatch(setDiagnostics(this.view.state, marks));
    this.options.list.replaceChildren(...messages.map((message) => this.listItem(message)));
  }

  /** Scrolls the editor to `place`, and puts the cursor there. */
  goTo(place: [number, number]): void {
    this.view.dispatch({ selection: { anchor: this.rangeAt(place).from }, scrollIntoView: true });
  }

  private listItem({ is_error, text, place }: Message): HTMLElement {
    const kind = is_error ? "error" : "warning";
    const item = make("li", { className: kind }, make("b", {}, `${kind}: `), text);
    if (place) {
      const onclick = () => {
        this.goTo(place);
        this.view.focus();
      };
      item.prepend(
        make("button", { className: "place", onclick }, `Line ${place[0]}, column ${place[1]}`),
      );
    }
    return item;
  }

  /** The character at a line and column. Columns count characters, but offsets count their halves too. */
  private rangeAt([number, column]: [number, number]): { from: number; to: number } {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
    const characters = Array.from(line.text.slice(0, 2 * column));
    const from = line.from + characters.slice(0, column - 1).join("").length;
    return { from, to: from + (characters[column - 1]?.length ?? 0) };
  }
}
