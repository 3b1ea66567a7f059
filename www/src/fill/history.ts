/** Takes a change back, and gives the step that makes it again. */
export type Step = () => Step;

const MAX_STEPS = 200;

/** Every change of one job, in order. */
export class History {
  undos: Step[] = [];
  redos: Step[] = [];
  /** The edit that made the last step, and what could be redone before it began. */
  #last?: { edit?: object; redos: Step[] };

  /** The changes of one `edit`, such as the keys typed in a cell, make one step. */
  record(step: Step, edit?: object) {
    if (edit && edit === this.#last?.edit) return;
    this.#last = { edit, redos: this.redos };
    this.undos = [...this.undos.slice(1 - MAX_STEPS), step];
    this.redos = [];
  }

  undo() {
    this.#travel(this.undos, this.redos);
  }

  redo() {
    this.#travel(this.redos, this.undos);
  }

  /** Takes an edit back, as if it had never begun. */
  cancel(edit: object) {
    if (edit !== this.#last?.edit) return;
    this.redos = this.#last.redos;
    this.#travel(this.undos, []);
  }

  #travel(from: Step[], to: Step[]) {
    const step = from.pop();
    if (!step) return;
    this.#last = undefined;
    to.push(step());
  }
}
