import { copyHeadingLink } from '../links/headings';
import { schemaNode } from './from-schema';

export const Heading = schemaNode('heading').extend({
  addNodeView:
    () =>
    ({ editor, node, getPos }) => {
      const { level } = node.attrs;
      const contentDOM = document.createElement(`h${level}`);
      const anchor = document.createElement('button');
      Object.assign(anchor, {
        type: 'button',
        contentEditable: 'false',
        ariaLabel: 'Copy a link to this heading',
      });
      anchor.addEventListener('click', () => copyHeadingLink(editor, getPos() ?? -1));
      const dom = Object.assign(document.createElement('div'), { className: 'page-heading' });
      dom.dataset.level = level;
      dom.append(contentDOM, anchor);
      return {
        dom,
        contentDOM,
        update: (next) => next.sameMarkup(node),
        stopEvent: (event) => event.target === anchor,
      };
    },
});
