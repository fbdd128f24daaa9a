import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { attribute } from '@/lib/workpage/mapping';
import { blockContent, duplicateBlock } from './blocks';
import { convertToCompose } from './convert-block';
import { markdownOfNodes, nodesFromMarkdown } from './markdown';

const manifest = 'tasks:\n  - type: exec\n    command: |\n      ls';
const fence = (more = '') => `\`\`\`vance-compose-bash\n${manifest}\n${more}\`\`\`\n`;

test('a pasted block gets a new id and no outputs, and can be copied again', () => {
  const doc = new Y.Doc();
  const nodes = nodesFromMarkdown(doc, `Text\r\n\r\n${fence('$output: []\n')}\n${fence()}`);
  expect(new Set(nodes.slice(1).map((node) => attribute(node, 'id'))).size).toBe(2);
  expect(markdownOfNodes(doc, nodes)).toBe(`Text\n\n${fence()}\n${fence()}`);
});

test('converting a duplicate to a full compose block leaves the original alone', () => {
  const doc = new Y.Doc();
  const id = attribute(nodesFromMarkdown(doc, fence())[0]!, 'id');
  const copy = duplicateBlock(doc, id)!;
  convertToCompose(doc, copy);
  expect(blockContent(doc, copy)).toEqual({ fence: 'vance-compose', settings: manifest, script: '' });
  expect(blockContent(doc, id)).toMatchObject({ fence: 'vance-compose-bash', script: 'ls' });
});
