/** Whether a file's text is the pointer that Git LFS leaves where the content was not fetched. */
export function isLfsPointer(text: string): boolean {
  return text.startsWith("version https://git-lfs.");
}
