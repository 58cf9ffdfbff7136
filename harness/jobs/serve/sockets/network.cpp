#include "harness/jobs/serve/sockets/network.hpp"

#include <fcntl.h>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <tuple>
#include <utility>

#include "harness/base/support/interrupt.hpp"
#include "harness/base/support/timeout.hpp"
#include "harness/jobs/serve/sockets/unread_bytes.hpp"
#include "simulator/error.hpp"

namespace icebreaker::pyftg {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using namespace std::chrono_literals;

// How soon Ctrl-C and time limits are noticed.
constexpr auto longest_nap = 50ms;

// Or a jar's JVM would inherit it.
void close_on_exec(int descriptor) { fcntl(descriptor, F_SETFD, FD_CLOEXEC); }

class Socket : public Connection, public std::enable_shared_from_this<Socket> {
 public:
  Socket(tcp::socket socket, std::size_t largest_packet, int& flushing)
      : socket_(std::move(socket)),
        linger_(socket_.get_executor()),
        inbox_(largest_packet),
        flushing_(flushing) {
    error_code gone;
    const tcp::endpoint peer = socket_.remote_endpoint(gone);
    peer_ = concat(peer.address().to_string(), ":", peer.port());
    std::ignore = socket_.set_option(tcp::no_delay(true), gone);
    std::ignore = socket_.non_blocking(true, gone);
    close_on_exec(socket_.native_handle());
  }

  [[nodiscard]] const std::string& peer() const override { return peer_; }
  [[nodiscard]] bool is_open() const override { return !ended_; }
  [[nodiscard]] std::size_t unsent() const override { return outbox_.size(); }
  [[nodiscard]] std::size_t unread() override {
    return ended_ ? 0 : outbox_.size() + unread_bytes(socket_.native_handle());
  }

  Inbox& inbox() override {
    read();
    return inbox_;
  }

  void send(std::string_view bytes) override {
    if (!socket_.is_open()) return;
    // Nearly always it all goes at once, and need not be copied. If not, write() meets the cause.
    error_code later;
    if (outbox_.empty()) bytes.remove_prefix(socket_.write_some(asio::buffer(bytes), later));
    outbox_ += bytes;
    if (!writing_) write();
  }

  // Closing at once, with anything unread, would reset it and could lose our last bytes.
  void finish() override {
    if (std::exchange(finishing_, true) || !socket_.is_open()) return;
    linger_.expires_after(5s);
    linger_.async_wait([self = shared_from_this()](error_code) { self->drop(); });
    if (!writing_) write();
    read();
  }

  void drop() override {
    error_code ignored;
    std::ignore = socket_.close(ignored);
    linger_.cancel();
    outbox_ = {};
    ended_ = true;
  }

 private:
  // It pauses while the inbox is full, so a client cannot fill our memory.
  void read() {
    if (reading_ || ended_ || (inbox_.is_full() && !finishing_)) return;
    reading_ = true;
    socket_.async_read_some(asio::buffer(arriving_),
                            [self = shared_from_this()](error_code error, std::size_t size) {
                              self->take_in(error, size);
                            });
  }

  void take_in(error_code error, std::size_t size) {
    reading_ = false;
    if (!finishing_) inbox_.add({arriving_.data(), size});
    if (error) ended_ = true;
    if (ended_ && finishing_ && !writing_) drop();
    read();
  }

  void write() {
    error_code error;
    while (!outbox_.empty() && !error)
      outbox_.erase(0, socket_.write_some(asio::buffer(outbox_), error));
    if (error == asio::error::would_block) return write_when_there_is_room();
    if (error) outbox_ = {};  // Reading finds the end, after whatever the peer had sent.
    if (!finishing_) return;
    std::ignore = socket_.shutdown(tcp::socket::shutdown_send, error);
    if (ended_) drop();
  }

  void write_when_there_is_room() {
    writing_ = true;
    ++flushing_;
    socket_.async_wait(tcp::socket::wait_write, [self = shared_from_this()](error_code) {
      self->writing_ = false;
      --self->flushing_;
      self->write();
    });
  }

  tcp::socket socket_;
  asio::steady_timer linger_;
  std::string peer_;
  Inbox inbox_;
  std::string outbox_;
  std::array<char, 32 << 10> arriving_;
  int& flushing_;
  bool reading_ = false;
  bool writing_ = false;
  bool ended_ = false;
  bool finishing_ = false;
};

}  // namespace

void dismiss(const Link& link) {
  if (!link) return;
  link->send({&finished_mark, 1});
  link->finish();
}

struct Network::Parts {
  Link link_for(tcp::socket socket) {
    Link link = std::make_shared<Socket>(std::move(socket), largest_packet, flushing);
    link->inbox();  // It begins to read.
    return link;
  }

  void accept() {
    acceptor.async_accept([this](error_code error, tcp::socket socket) {
      if (!error) {
        if (welcome) welcome(link_for(std::move(socket)));
        return accept();
      }
      // Such as too many open files, which passes.
      pause.expires_after(longest_nap);
      pause.async_wait([this](error_code) { accept(); });
    });
  }

  std::size_t largest_packet = 0;
  int flushing = 0;  // Connections that wait for room to write.
  asio::io_context context{1};
  asio::executor_work_guard<asio::io_context::executor_type> work = asio::make_work_guard(context);
  tcp::acceptor acceptor{context};
  asio::steady_timer pause{context};
  std::function<void(Link)> welcome;
  std::function<void()> tend;
};

Network::Network(std::size_t largest_packet) : parts_(std::make_unique<Parts>()) {
  parts_->largest_packet = largest_packet;
}

Network::~Network() {  // NOLINT(bugprone-exception-escape): with no `welcome`, no handler throws.
  parts_->welcome = {};
  for (const auto end = Clock::now() + 2s; parts_->flushing > 0 && Clock::now() < end;)
    parts_->context.run_one_for(longest_nap);
  parts_->context.poll();
}

int Network::listen(const std::string& host, int port, std::function<void(Link)> welcome,
                    std::function<void()> tend) {
  try {
    const tcp::endpoint address =
        *tcp::resolver(parts_->context)
             .resolve(host == "localhost" ? "127.0.0.1" : host, to_text(port))
             .begin();
    parts_->acceptor = tcp::acceptor(parts_->context, address);
  } catch (const boost::system::system_error& error) {
    throw InputError("Cannot listen on ", host, " port ", port, ": ", error.code().message(),
                     ". Give another --port or --host.");
  }
  close_on_exec(parts_->acceptor.native_handle());
  parts_->welcome = std::move(welcome);
  parts_->tend = std::move(tend);
  parts_->accept();
  return parts_->acceptor.local_endpoint().port();
}

Link Network::connect(const std::string& host, int port, std::chrono::milliseconds patience) {
  for (Timeout timeout(patience);;) {
    error_code error;
    const auto addresses = tcp::resolver(parts_->context).resolve(host, to_text(port), error);
    if (!error) {
      // Shared with the handler, which outlives this call if the server never answers.
      const auto socket = std::make_shared<tcp::socket>(parts_->context);
      const auto outcome = std::make_shared<std::optional<error_code>>();
      asio::async_connect(
          *socket, addresses,
          [socket, outcome](error_code result, const tcp::endpoint&) { *outcome = result; });
      wait_for(patience, [&] { return outcome->has_value(); });
      error = outcome->value_or(asio::error::timed_out);
      if (!error) return parts_->link_for(std::move(*socket));
      socket->close();
    }
    if (error != asio::error::connection_refused || timeout.expired()) {
      throw InputError("Cannot connect to ", host, " port ", port, ": ", error.message(),
                       ". Start the server with --pyftg-mode, or give its --port.");
    }
    wait_until(Clock::now() + 2 * longest_nap, [] { return false; });
  }
}

void Network::poll() {
  // With a bound, so that a flood cannot keep the game waiting.
  constexpr int most_events = 64;
  for (int events = 0; events < most_events && parts_->context.poll_one() > 0;) ++events;
  if (parts_->tend) parts_->tend();
}

bool Network::wait_until(Clock::time_point deadline, const std::function<bool()>& done) {
  while (!done()) {
    throw_if_interrupted();
    const Clock::time_point now = Clock::now();
    if (now >= deadline) return false;
    parts_->context.run_one_for(std::min<Clock::duration>(deadline - now, longest_nap));
    if (parts_->tend) parts_->tend();
  }
  return true;
}

bool Network::wait_for(Clock::duration allowed, const std::function<bool()>& done) {
  for (Timeout timeout(allowed); !wait_until(Clock::now() + longest_nap, done);) {
    if (timeout.expired()) return false;
  }
  return true;
}

}  // namespace icebreaker::pyftg
