"""HTTPS for a test's server on loopback."""

import ssl
import subprocess


def serve_https(server, folder, monkeypatch):
    """Gives the server a certificate that nobody trusts. Returns a function that puts it in the system's store."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    # As in a Python that came with no certificates: only truststore knows where the system keeps them.
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(folder / "absent"))
    return lambda: monkeypatch.setattr("truststore._openssl._CA_FILE_CANDIDATES", [str(certificate)])
