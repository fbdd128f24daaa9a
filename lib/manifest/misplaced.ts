const OF_A_TASK = 'It goes in a task, beside its "type".';
const OF_A_WORKSPACE = 'It goes in "options", in a workspace with "type: python" or "type: node".';

const places = new Map([
  ['secrets', OF_A_TASK],
  ['outputs', OF_A_TASK],
  ['deadlineSeconds', OF_A_TASK],
  ['timeoutSeconds', OF_A_TASK],
  ['packages', OF_A_WORKSPACE],
]);

/** A key at the top of a manifest that means something only further in. */
export function misplacedKey(settings: string): { line: number; message: string } | undefined {
  for (const [index, text] of settings.split('\n').entries()) {
    const key = /^\w+(?=:)/.exec(text)?.[0] ?? '';
    const place = places.get(key);
    // With an anchor, it is there to be used further in.
    if (place && !/^\w+: *&/.test(text))
      return { line: index + 1, message: `"${key}" has no effect here. ${place}` };
  }
  return undefined;
}
