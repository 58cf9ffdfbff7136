#include "harness/jobs/serve/sockets/unread_bytes.hpp"

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <linux/sockios.h>
#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include <cstring>
#include <optional>

#include "harness/base/support/descriptor.hpp"

namespace icebreaker::pyftg {
namespace {

union SocketAddress {
  sockaddr_in6 v6;
  sockaddr_in v4;
  sockaddr any;
};

void copy_address(const SocketAddress& from, __be32* address, __be16& port) {
  if (from.any.sa_family == AF_INET) {
    *address = from.v4.sin_addr.s_addr;
    port = from.v4.sin_port;
  } else {
    std::memcpy(address, &from.v6.sin6_addr, sizeof from.v6.sin6_addr);
    port = from.v6.sin6_port;
  }
}

// The peer's receive queue, as `ss` shows it. See sock_diag(7).
std::optional<std::size_t> queued_at_local_peer(int descriptor) {
  SocketAddress ours{};
  SocketAddress theirs{};
  socklen_t size = sizeof ours;
  if (getsockname(descriptor, &ours.any, &size) != 0 ||
      getpeername(descriptor, &theirs.any, &size) != 0)
    return std::nullopt;
  struct {
    nlmsghdr header;
    inet_diag_req_v2 body;
  } question{};
  question.header = {sizeof question, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST, 0, 0};
  question.body.sdiag_family = ours.any.sa_family;
  question.body.sdiag_protocol = IPPROTO_TCP;
  inet_diag_sockid& peer = question.body.id;
  copy_address(theirs, peer.idiag_src, peer.idiag_sport);
  copy_address(ours, peer.idiag_dst, peer.idiag_dport);
  peer.idiag_cookie[0] = peer.idiag_cookie[1] = INET_DIAG_NOCOOKIE;

  const int opened = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
  if (opened < 0) return std::nullopt;
  const Descriptor kernel(opened, "sock_diag");
  struct {
    nlmsghdr header;
    inet_diag_msg body;
  } reply{};
  const bool is_known = send(opened, &question, sizeof question, 0) > 0 &&
                        recv(opened, &reply, sizeof reply, MSG_DONTWAIT) > 0 &&
                        reply.header.nlmsg_type == SOCK_DIAG_BY_FAMILY;
  return is_known ? std::optional<std::size_t>(reply.body.idiag_rqueue) : std::nullopt;
}

std::size_t queued_here(int descriptor, unsigned long which) {
  int bytes = 0;
  return ioctl(descriptor, which, &bytes) == 0 ? bytes : 0;
}

}  // namespace

std::size_t unread_bytes(int descriptor) {
  // In the order that they travel, so that bytes on the move are not overlooked.
  const std::size_t unsent = queued_here(descriptor, SIOCOUTQNSD);
  const std::optional<std::size_t> received = queued_at_local_peer(descriptor);
  return received ? unsent + *received : queued_here(descriptor, SIOCOUTQ);
}

}  // namespace icebreaker::pyftg
