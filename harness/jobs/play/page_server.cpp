#include "harness/jobs/play/page_server.hpp"

#include <fcntl.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>

#include "harness/base/support/interrupt.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::size_t longest_message = 1024;

struct Client {
  explicit Client(tcp::socket socket) : stream(std::move(socket)) {}

  void hang_up() {
    error_code already;
    std::ignore = stream.next_layer().close(already);
  }

  websocket::stream<tcp::socket, false> stream;
  boost::beast::flat_buffer buffer;
  http::request<http::empty_body> request;
  http::response<http::string_body> response;
  std::deque<std::string> outbox;
};
using ClientPointer = std::shared_ptr<Client>;

// One type for every completion, so that Beast's operations are compiled once.
using Done = std::function<void(error_code, std::size_t)>;

// Or a jar's JVM, or the browser, would inherit it.
void close_on_exec(int descriptor) { fcntl(descriptor, F_SETFD, FD_CLOEXEC); }

}  // namespace

class PageServer::Parts {
 public:
  Parts(int port, Handlers handlers)
      : handlers_(std::move(handlers)),
        acceptor_(context_, {asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)}) {
    close_on_exec(acceptor_.native_handle());
    accept();
  }

  [[nodiscard]] int port() const { return acceptor_.local_endpoint().port(); }

  void send(std::string message) {
    if (!player_) return;
    player_->outbox.push_back(std::move(message));
    if (player_->outbox.size() == 1) write(player_);
  }

  [[nodiscard]] bool has_page() const { return player_ != nullptr; }

  // Asio's own time limits are rounded up to a millisecond, and its timers' are not.
  void wait_until(std::chrono::steady_clock::time_point time) {
    if (context_.poll() > 0) return;
    alarm_.expires_at(time);
    alarm_.async_wait([](error_code /*cancelled*/) {});
    context_.run_one();
    alarm_.cancel();
    context_.poll();
  }

 private:
  void accept() {
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      if (!error) {
        close_on_exec(socket.native_handle());
        std::ignore = socket.set_option(tcp::no_delay(true), error);
        const ClientPointer client = std::make_shared<Client>(std::move(socket));
        http::async_read(client->stream.next_layer(), client->buffer, client->request,
                         Done([this, client](error_code failure, std::size_t) {
                           if (!failure) answer(client);
                         }));
      }
      accept();
    });
  }

  void answer(const ClientPointer& client) {
    const std::string host(client->request[http::field::host]);
    const bool is_for_us =
        host == concat("127.0.0.1:", port()) || host == concat("localhost:", port());
    const bool wants_socket = websocket::is_upgrade(client->request);
    if (!is_for_us || (wants_socket && client->request[http::field::origin] != "http://" + host)) {
      reply(client, http::status::forbidden, "Only the page that this program serves may play.");
    } else if (wants_socket) {
      seat(client);
    } else if (auto page = handlers_.page(std::string(client->request.target()))) {
      reply(client, http::status::ok, std::move(*page));
    } else {
      reply(client, http::status::not_found, "There is no such page.");
    }
  }

  static void reply(const ClientPointer& client, http::status status, std::string body) {
    auto& response = client->response = {status, client->request.version(), std::move(body)};
    response.set(http::field::content_type, "text/html; charset=utf-8");
    response.set(http::field::cache_control, "no-store");
    response.set(http::field::x_frame_options, "DENY");
    response.keep_alive(false);
    response.prepare_payload();
    http::async_write(client->stream.next_layer(), response,
                      Done([client](error_code, std::size_t) {}));
  }

  void seat(const ClientPointer& client) {
    client->stream.read_message_max(longest_message);
    client->stream.async_accept(client->request, [this, client](error_code error) {
      if (error) return;
      if (player_) handlers_.displacement();
      player_ = client;
      handlers_.connection(true);
      read(client);
    });
  }

  void read(const ClientPointer& client) {
    client->buffer.clear();
    client->stream.async_read(
        client->buffer, Done([this, client](error_code error, std::size_t size) {
          if (client != player_) return;
          if (error) {
            std::exchange(player_, nullptr)->hang_up();
            handlers_.connection(false);
            return;
          }
          handlers_.message({static_cast<const char*>(client->buffer.data().data()), size});
          read(client);
        }));
  }

  static void write(const ClientPointer& client) {
    client->stream.async_write(asio::buffer(client->outbox.front()),
                               Done([client](error_code error, std::size_t) {
                                 client->outbox.pop_front();
                                 if (!error && !client->outbox.empty()) write(client);
                               }));
  }

  Handlers handlers_;
  asio::io_context context_{1};
  tcp::acceptor acceptor_;
  asio::steady_timer alarm_{context_};
  ClientPointer player_;
};

PageServer::PageServer(int port, Handlers handlers) {
  try {
    parts_ = std::make_unique<Parts>(port, std::move(handlers));
  } catch (const boost::system::system_error& error) {
    throw InputError("Cannot listen on 127.0.0.1:", port, ": ", error.code().message(),
                     ". Choose another --port, or leave it out.");
  }
}

PageServer::~PageServer() = default;

std::string PageServer::address() const { return concat("http://127.0.0.1:", parts_->port(), "/"); }

void PageServer::send(std::string message) { parts_->send(std::move(message)); }

void PageServer::send_last(std::string message) {
  parts_->send(std::move(message));
  const auto given_up = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  while (parts_->has_page() && std::chrono::steady_clock::now() < given_up)
    parts_->wait_until(given_up);
}

void PageServer::wait_until(std::chrono::steady_clock::time_point time) {
  constexpr std::chrono::milliseconds longest_nap{50};  // How soon Ctrl-C is noticed.
  parts_->wait_until(std::min(time, std::chrono::steady_clock::now() + longest_nap));
  throw_if_interrupted();
}

}  // namespace icebreaker
