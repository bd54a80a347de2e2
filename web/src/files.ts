// Files in and out.

/** The core refuses a file past 4 MiB with the reason, so it need never be sent much more. */
const MOST_BYTES = 5 << 20;

export function save(name: string, type: string, text: string | Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function inBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = (): void => reject(reader.error);
    reader.readAsDataURL(file.slice(0, MOST_BYTES));
  });
}

/** At twice the size, as the command draws it. */
export async function asPicture(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
