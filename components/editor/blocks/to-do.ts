import { InputRule } from '@tiptap/core';
import { schemaNode } from './from-schema';

export const TaskItem = schemaNode('taskItem').extend({
  addInputRules() {
    const { type } = this;
    // Whoever types "- [ ] " is in a list by the time the box comes.
    const inList = new InputRule({
      find: /^\[([ x]?)\]\s$/,
      handler({ state: { tr }, range, match }) {
        const $from = tr.doc.resolve(range.from);
        if ($from.depth < 2 || $from.node(-1).type.name !== 'listItem' || $from.index(-1) > 0) return null;
        tr.delete(range.from, range.to).setNodeMarkup($from.before(-1), type, { checked: match[1] === 'x' });
      },
    });
    return [inList, ...(this.parent?.() ?? [])];
  },
});
