import { useFrontMatter } from '@/components/editor/header/use-field';
import { useLive } from '@/components/live/live-provider';
import { LOCAL_EDIT } from '@/components/live/undo';
import { frontMatterOf, setField } from '@/lib/live/front-matter';

export function useKeepsVariables(): [boolean, (keeps: boolean) => void] {
  const { doc } = useLive();
  const keeps = useFrontMatter(() => frontMatterOf(doc).get('variables') === true);
  return [keeps, (next) => setField(doc, 'variables', next || undefined, LOCAL_EDIT)];
}
