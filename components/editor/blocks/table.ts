import { TableView } from '@tiptap/extension-table';
import { schemaNode } from './from-schema';

/** A wide table scrolls by keyboard from a stop inside it. As a stop itself, its box would take the caret's focus. */
class ScrollingTableView extends TableView {
  private readonly stop = document.createElement('span');

  constructor(...parts: ConstructorParameters<typeof TableView>) {
    super(...parts);
    Object.assign(this.stop, {
      tabIndex: 0,
      contentEditable: 'false',
      role: 'group',
      ariaLabel: 'Scroll the table',
    });
    this.stop.className = 'float-left outline-none';
    this.dom.prepend(this.stop);
  }

  stopEvent(event: Event): boolean {
    return event.target === this.stop;
  }
}

export const Table = schemaNode('table').configure({ View: ScrollingTableView });
