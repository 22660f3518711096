#include "json/scan.h"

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
