// Makes full TLS handshakes with a server on loopback: handshakes PORT VERSION GROUPS COUNT

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <openssl/ssl.h>

#include "api.h"

int main(int argc, char **argv) {
    CHECK(argc == 5);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)atoi(argv[1]))};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int version = strcmp(argv[2], "TLSv1.2") ? TLS1_3_VERSION : TLS1_2_VERSION;
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    CHECK(SSL_CTX_set_min_proto_version(context, version) && SSL_CTX_set_max_proto_version(context, version));
    CHECK(SSL_CTX_set1_groups_list(context, argv[3]));
    for (int left = atoi(argv[4]); left > 0; left--) {
        int connection = socket(AF_INET, SOCK_STREAM, 0);
        SSL *tls = SSL_new(context);
        char rest[1024];
        CHECK(!setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)));
        CHECK(!connect(connection, (struct sockaddr *)&address, sizeof address));
        CHECK(SSL_set_fd(tls, connection) && SSL_connect(tls) == 1 && SSL_shutdown(tls) >= 0);
        // The server is done when it has closed its end.
        while (read(connection, rest, sizeof rest) > 0) {}
        SSL_free(tls);
        close(connection);
    }
    SSL_CTX_free(context);
    return 0;
}
