import { MODEL_SETTINGS_PATH } from '@/lib/agents/types';

/** An error's text. The address of the model settings at its end becomes a link, always to this server. */
export function WithSettingsLink({ text }: { text: string }) {
  if (!text.endsWith(MODEL_SETTINGS_PATH)) return text;
  return (
    <>
      {text.slice(0, text.lastIndexOf(' ') + 1)}
      <a href={MODEL_SETTINGS_PATH} className="underline">
        Settings › Models
      </a>
      .
    </>
  );
}
