import { Button } from './button';

interface Paged {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage(): unknown;
}

/** The last item of a list that is fetched in pages, for as long as there are more. */
export function ShowOlder({ list }: { list: Paged }) {
  if (!list.hasNextPage) return null;
  return (
    <li>
      <Button
        variant="ghost"
        className="w-full"
        busy={list.isFetchingNextPage}
        onClick={() => list.fetchNextPage()}
      >
        Show older
      </Button>
    </li>
  );
}
