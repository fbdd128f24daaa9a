export function Logo() {
  return (
    <span className="flex items-center gap-2 font-semibold tracking-tight">
      <span aria-hidden className="size-6 bg-[url(/icon.svg)] bg-contain" />
      Damogran
    </span>
  );
}
