import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';

const icons = (
  '📄 📝 📒 📓 📚 📌 📋 📁 📊 📈 📉 🧮 🧪 🔬 🔭 🧬 💡 🎯 🚀 🧭 🔍 🔧 🧰 🔒 ' +
  '💻 🤖 🐍 🐛 📦 🌐 📅 ⏰ 💰 🛒 💬 👋 ✅ 🚧 🔥 ⭐ 🌱 🌍 🌊 ⚡ 🏠 🎓 🎨 🎉'
).split(' ');

export default function IconPicker({ onPick }: { onPick(icon: string): void }) {
  function take(typed: string): void {
    const characters = [...new Intl.Segmenter().segment(typed)].map(({ segment }) => segment);
    const emoji = characters.find((character) =>
      /\p{Extended_Pictographic}|\p{Regional_Indicator}/u.test(character),
    );
    if (emoji) onPick(emoji);
  }
  return (
    <div className="flex w-72 flex-col gap-2">
      <div className="flex gap-2">
        <Input
          aria-label="Any emoji"
          placeholder="Type or paste any emoji"
          onChange={(event) => take(event.target.value)}
        />
        <Button variant="ghost" onClick={() => onPick('')}>
          Remove
        </Button>
      </div>
      <div className="grid grid-cols-8">
        {icons.map((icon) => (
          <button
            key={icon}
            type="button"
            className="size-9 rounded-md text-xl hover:bg-hover"
            onClick={() => onPick(icon)}
          >
            {icon}
          </button>
        ))}
      </div>
    </div>
  );
}
