package dev.rocmbitcode.headers;

/** The lines of a C++ file as the preprocessor sees them: joined, without comments, and none of them blank. */
final class LogicalLines {
    private final String text;
    private int position;

    LogicalLines(String source) {
        String spliced = source.replace("\r\n", "\n").replace('\r', '\n').replace("\\\n", "");
        text = spliced.startsWith("\uFEFF") ? spliced.substring(1) : spliced;
    }

    /** The next line, or empty text at the end. */
    String next() {
        StringBuilder line = new StringBuilder();
        while (position < text.length()) {
            char c = text.charAt(position);
            if (c == '/' && text.startsWith("//", position)) {
                position = indexOf("\n", position);
            } else if (c == '/' && text.startsWith("/*", position)) {
                position = indexOf("*/", position + 2) + 2;
                line.append(' ');
            } else if (c == '\n' && !line.toString().isBlank()) {
                break;
            } else {
                int end = c == '"' || c == '\'' ? endOfLiteral(c) : position + 1;
                line.append(text, position, end);
                position = end;
            }
        }
        return line.toString().strip();
    }

    private int endOfLiteral(char quote) {
        char before = position == 0 ? ' ' : text.charAt(position - 1);
        if (quote == '"' && before == 'R') {
            String close = ")" + text.substring(position + 1, indexOf("(", position)) + '"';
            return Math.min(text.length(), indexOf(close, position) + close.length());
        }
        // A literal ends with its line at the latest, which also covers 1'000 and the prose in a skipped block.
        int end = position + 1;
        while (end < text.length() && text.charAt(end) != quote && text.charAt(end) != '\n') {
            end += text.charAt(end) == '\\' ? 2 : 1;
        }
        return end < text.length() && text.charAt(end) == quote ? end + 1 : position + 1;
    }

    private int indexOf(String wanted, int from) {
        int index = text.indexOf(wanted, from);
        return index < 0 ? text.length() : index;
    }
}
