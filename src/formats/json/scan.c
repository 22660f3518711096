#include "json/scan.h"

#include <stdint.h>
#include <string.h>

const char *fp_json_string_end(const char *quote) {
    const char *at = quote + 1 + strcspn(quote + 1, "\"\\\n");
    while (at[0] == '\\' && at[1] != '\0') {
        at += 2 + strcspn(at + 2, "\"\\\n");
    }
    return at;
}

bool fp_json_scan(fp_json_scanner *scanner) {
    const char *token = scanner->next + strcspn(scanner->next, "\"[]{},");
    if (*token == '\0') {
        return false;
    }
    const char *last = *token == '"' ? fp_json_string_end(token) : token;
    scanner->token = token;
    scanner->next = last + (*last != '\0');
    return true;
}

bool fp_json_token_starts_value(const fp_json_scanner *scanner) {
    return *scanner->token == '[' || *scanner->token == '{' || *scanner->token == ',';
}

bool fp_json_has_key(const char *text, const char *key) {
    const size_t length = strlen(key);
    int64_t depth = 0;
    for (fp_json_scanner scanner = {.next = text}; fp_json_scan(&scanner);) {
        const char *token = scanner.token;
        depth += (*token == '[' || *token == '{') - (*token == ']' || *token == '}');
        if (depth == 1 && *token == '"' && strncmp(token + 1, key, length) == 0 &&
            token[length + 1] == '"' && scanner.next[strspn(scanner.next, " \t\r\n")] == ':') {
            return true;
        }
    }
    return false;
}
